package bolt

import (
	"encoding/binary"
	"hash/crc32"
	"math/bits"
	"slices"
)

const checksumBytes = 4

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// checksum covers the key too, so that a value cannot pass for another key's.
func checksum(key, body []byte) uint32 {
	return crc32.Update(crc32.Checksum(key, castagnoli), castagnoli, body)
}

func appendChecksum(key, body []byte) []byte {
	return binary.BigEndian.AppendUint32(body, checksum(key, body))
}

// splitChecksum needs a value of checksumBytes or more.
func splitChecksum(value []byte) (body []byte, sum uint32) {
	end := len(value) - checksumBytes
	return value[:end], binary.BigEndian.Uint32(value[end:])
}

func matchesChecksum(key, value []byte) bool {
	if len(value) < checksumBytes {
		return false
	}
	body, sum := splitChecksum(value)
	return checksum(key, body) == sum
}

// unflip undoes a single flipped bit, if one explains why a checksum does not match.
//
// In a CRC each bit of the message changes the sum by a pattern of its own, which depends only on its distance from
// the end. So the difference between the two sums names the bit. Worse damage is mistaken for one bit
// about once in 500,000 times for an item of 1 KB, and the caller's check of the JSON catches most of those.
func unflip(key, value []byte) (rightKey, rightValue []byte, ok bool) {
	if len(value) < checksumBytes {
		return nil, nil, false
	}
	body, sum := splitChecksum(value)
	difference, message := checksum(key, body)^sum, slices.Concat(key, body)
	ok = bits.OnesCount32(difference) == 1 // The bit is one of the checksum's own.
	for bit, pattern := len(message)*8-1, uint32(crc32.Castagnoli); bit >= 0 && !ok; bit-- {
		if ok = pattern == difference; ok {
			message[bit/8] ^= 1 << (bit % 8)
		}
		pattern = pattern>>1 ^ (pattern&1)*crc32.Castagnoli
	}
	rightKey = message[:len(key)]
	return rightKey, appendChecksum(rightKey, message[len(key):]), ok
}

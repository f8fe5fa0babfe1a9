package op

import (
	"crypto/rand"
	"encoding/binary"
)

// RandomBelow is a random number from 0 up to n. All of the hall's chance comes from crypto/rand, which a simulation can seed.
func RandomBelow[T ~int64](n T) T {
	var random [8]byte
	_, _ = rand.Read(random[:])
	return T(binary.BigEndian.Uint64(random[:]) % uint64(n))
}

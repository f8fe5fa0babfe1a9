package report

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"slices"
)

// buckets reach past 150 days; a longer wait counts in the last.
const buckets = 320

// floors has the least wait of each bucket, in seconds. A bucket is a second wide, or a twentieth of its floor,
// so its middle is within 2.5% of all that it holds. They are part of the stored format.
var floors = func() (floors [buckets + 1]int64) {
	for i := range buckets {
		floors[i+1] = floors[i] + max(floors[i]/20, 1)
	}
	return floors
}()

// Waits counts waits by bucket, up to the last that is in use. Its size follows the longest wait, not their number.
type Waits []int64

func oneWait(waitMs int64) Waits {
	above, _ := slices.BinarySearch(floors[:buckets], wholeSeconds(waitMs)+1)
	w := make(Waits, above)
	w[above-1] = 1
	return w
}

func (w *Waits) add(sign int64, other Waits) {
	if missing := len(other) - len(*w); missing > 0 {
		*w = append(*w, make(Waits, missing)...)
	}
	for i, n := range other {
		(*w)[i] += sign * n
	}
}

// percentile is by nearest rank: the least wait that percent of all are within.
func (w Waits) percentile(percent int64) int64 {
	var all, seen int64
	for _, n := range w {
		all += n
	}
	for i, n := range w {
		if seen += n; n > 0 && seen*100 >= all*percent {
			return (floors[i] + floors[i+1] - 1) / 2
		}
	}
	return 0
}

// MarshalText writes varints in base64: about a byte a bucket.
func (w Waits) MarshalText() ([]byte, error) {
	var raw []byte
	for _, n := range w {
		raw = binary.AppendUvarint(raw, uint64(n))
	}
	return base64.RawStdEncoding.AppendEncode(nil, raw), nil
}

// UnmarshalText reads what MarshalText wrote.
func (w *Waits) UnmarshalText(text []byte) error {
	raw, err := base64.RawStdEncoding.AppendDecode(nil, text)
	if err != nil {
		return err
	}
	for *w = make(Waits, 0, min(len(raw), buckets)); len(raw) > 0; {
		n, size := binary.Uvarint(raw)
		if size <= 0 || len(*w) == buckets {
			return errors.New("report: the stored waits are damaged")
		}
		*w, raw = append(*w, int64(n)), raw[size:]
	}
	return nil
}

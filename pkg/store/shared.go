package store

import (
	"bytes"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/usher/usher/pkg/table"
)

const (
	// maxSharedBytes counts JSON. With the decoded records beside it, it takes about three times that in memory,
	// which leaves most of a 256 MB function free.
	maxSharedBytes = 8 << 20
	// entryBytes is what an entry weighs besides its JSON, so that many small ones are bounded too.
	entryBytes = 256
)

type decoded struct {
	data   []byte
	record any
}

func (d decoded) weight() int { return len(d.data) + entryBytes }

// recentRecords keeps the shared records that were used last, up to maxSharedBytes of them.
type recentRecords struct {
	mu     sync.Mutex
	byKey  *simplelru.LRU[table.Key, decoded]
	weight int
}

func newRecentRecords() *recentRecords {
	r := &recentRecords{}
	// It fails only for a size below 1.
	r.byKey, _ = simplelru.NewLRU(maxSharedBytes/entryBytes, func(_ table.Key, gone decoded) { r.weight -= gone.weight() })
	return r
}

func (r *recentRecords) get(key table.Key) decoded {
	r.mu.Lock()
	defer r.mu.Unlock()
	known, _ := r.byKey.Get(key)
	return known
}

func (r *recentRecords) put(key table.Key, d decoded) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.byKey.Remove(key)
	r.byKey.Add(key, d)
	for r.weight += d.weight(); r.weight > maxSharedBytes; {
		r.byKey.RemoveOldest()
	}
}

// shared decodes an item that most requests read and few change, unless it is as it was last time.
// It spares the decoding and never the read. Nobody may write to the record.
func shared[T any](tx *Tx, item table.Item) (*T, error) {
	last := tx.store.recent.get(item.Key)
	if record, ok := last.record.(*T); ok && bytes.Equal(last.data, item.Data) {
		return record, nil
	}
	record, err := decode[T](item)
	if err == nil {
		tx.store.recent.put(item.Key, decoded{item.Data, record})
	}
	return record, err
}

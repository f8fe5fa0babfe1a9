// Package invariant checks that a hall's items agree with each other, and works out the writes that make them agree.
//
// Tickets are the truth: lines, windows, quotas and timeouts all follow from them, and so can be written anew.
// So can the seats, codes and timers of bookings.
// Kinds of item and fields that the package does not know are never taken for damage.
package invariant

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
)

// Audit is a table.Audit of one snapshot. It keeps what is live in memory, and nothing of history or reports.
type Audit struct {
	nowMs int64
	live  map[int64]*queue.Ticket
	// kept are the items that the verdict looks at, by kind.
	kept map[store.Kind]map[table.Key]item
	// issued is the highest number that each counter must have reached.
	issued map[table.Key]store.Issued

	found []string
	mends map[table.Key]table.Write
}

type item struct {
	table.Item
	verified bool
	// record is nil where the store knows of none.
	record any
}

// New starts an audit.
func New(now time.Time) *Audit {
	return &Audit{
		nowMs: now.UnixMilli(), live: map[int64]*queue.Ticket{}, kept: map[store.Kind]map[table.Key]item{},
		issued: map[table.Key]store.Issued{}, mends: map[table.Key]table.Write{},
	}
}

// See implements table.Audit.
func (a *Audit) See(stored table.Item, verified bool) {
	kind := store.KindOf(stored.Key)
	if kind == store.KindDay {
		if n, ok := store.IssuedAt(stored.Key); ok {
			a.noteIssued(n)
		}
	}
	// These are most of a table, and nothing follows from them. A ticket expires only once it has ended.
	past := kind == store.KindHistory || kind == store.KindDay || kind == store.KindRollup || kind == store.KindKey
	if verified && (past || kind == store.KindTicket && stored.ExpiresAt != 0) || kind == store.KindOther && store.BranchOf(stored.Key) == 0 {
		return
	}
	it := item{Item: stored, verified: verified, record: kind.NewRecord()}
	if !a.decode(kind, it) || past {
		return
	}
	// A copy, so that the page which the data lies in can be freed.
	it.Data = bytes.Clone(it.Data)
	switch record := it.record.(type) {
	case *queue.Ticket:
		a.seeTicket(it, record)
		return
	case *booking.Booking:
		if record.Status != booking.Booked {
			return
		}
	case *store.Task:
		if record.Kind != store.TaskDeadline && record.Kind != store.TaskBooking {
			return
		}
		// It counts as its ticket or booking wrote it, however often it has been tried, and even if it is set aside.
		record.Attempt, record.RetryMs = 0, 0
		it.Key, it.Data = record.Key(), encode(record)
	case *queue.Branch, *queue.Window, *store.State, *store.BranchName, *queue.Entry:
		a.keepFromExpiring(kind, it)
	}
	if a.kept[kind] == nil {
		a.kept[kind] = map[table.Key]item{}
	}
	a.kept[kind][it.Key] = it
}

// decode reports whether the item is of any use. Where there is no checksum, a field that Usher has never had
// is the only sign that a field's name is damaged.
func (a *Audit) decode(kind store.Kind, it item) bool {
	if it.record == nil {
		return true
	}
	if json.Unmarshal(it.Data, it.record) != nil {
		a.report("%s %s cannot be decoded", kind, it.Describe())
		a.remove(it.Key)
		return false
	}
	if !it.verified {
		strict := json.NewDecoder(bytes.NewReader(it.Data))
		strict.DisallowUnknownFields()
		if strict.Decode(kind.NewRecord()) != nil {
			a.report("%s %s has a field with a damaged name", kind, it.Describe())
		}
	}
	return true
}

func (a *Audit) keepFromExpiring(kind store.Kind, it item) {
	if !it.verified && it.ExpiresAt != 0 {
		a.report("%s %s is set to expire", kind, it.Describe())
		it.ExpiresAt = 0
		a.put(it.Item)
	}
}

// Verdict implements table.Audit.
func (a *Audit) Verdict(harmed bool) ([]string, []table.Write) {
	a.checkNumbers()
	implied := a.checkImplied()
	a.checkLeftovers(implied)
	a.checkWindows()
	a.checkCounters()
	a.checkBookings()
	harmed = harmed || len(a.found) > 0
	a.checkBranches(harmed)
	if harmed {
		a.mendOtherKinds(implied)
		a.renewStates()
	}
	var mends []table.Write
	for _, key := range inOrder(a.mends) {
		mends = append(mends, a.mends[key])
	}
	return a.found, mends
}

func (a *Audit) report(format string, args ...any) {
	a.found = append(a.found, fmt.Sprintf(format, args...))
}

func (a *Audit) put(it table.Item) { a.mends[it.Key] = table.Write{Item: it} }

func (a *Audit) remove(key table.Key) {
	a.mends[key] = table.Write{Item: table.Item{Key: key}, Delete: true}
}

// replace writes a record under a version that no request in flight can have read, even where the last one is unknown.
func (a *Audit) replace(key table.Key, record any) {
	version := a.nowMs
	if was, ok := a.kept[store.KindOf(key)][key]; ok {
		version = was.Version + 1
	}
	a.put(table.Item{Key: key, Version: version, Data: encode(record)})
}

// encode is for records that were decoded from JSON, and so cannot fail to encode.
func encode(record any) []byte {
	data, _ := json.Marshal(record)
	return data
}

func inOrder[V any](byKey map[table.Key]V) []table.Key {
	return slices.SortedFunc(maps.Keys(byKey), func(x, y table.Key) int {
		return cmp.Or(strings.Compare(x.PK, y.PK), strings.Compare(x.SK, y.SK))
	})
}

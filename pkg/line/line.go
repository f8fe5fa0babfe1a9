// Package line answers "how many wait" and "how many are ahead" from Redis while Redis can be trusted,
// from the table otherwise, and keeps Redis right.
//
// Trust rests on stamps. Each time the dispatcher folds events of a line it writes their tickets to Redis under a new
// random stamp, and then commits that stamp to the table. Redis accepts the new stamp only if it holds the old one. So
// if Redis holds the table's stamp, it has every change folded so far; after an outage, flush or rollback it does not.
// Writers also name the stamp they read, so that one delayed past a rebuild cannot bring back a ticket that has left.
package line

import (
	"context"
	"errors"
	"iter"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

// ErrUntrusted means that Redis does not hold the stamp: its copy of the line is lost, old or being rebuilt.
var ErrUntrusted = errors.New("line: redis does not hold the table's stamp")

// ID names a line.
type ID struct {
	BranchID int64
	Service  string
}

// Member is what is true of one ticket in one line at one version. Place is "" if it is not waiting there.
type Member struct {
	TicketID, Version int64
	Place             queue.Place
}

// MemberOf is a ticket's Member in the line of that name: a service's, or its Away.
func MemberOf(t *queue.Ticket, name string) Member {
	serviceType, away := split(name)
	m := Member{TicketID: t.ID, Version: t.Version}
	if t.InLine() && t.Service == serviceType && (!away || t.Absent()) {
		m.Place = t.Place
	}
	return m
}

// ZSets is the copy of the lines in Redis. A member replaces only an older version of itself.
type ZSets interface {
	// Count is how many are ahead of place and how many wait, or ErrUntrusted.
	Count(ctx context.Context, id ID, stamp string, place queue.Place) (ahead, waiting int, err error)
	// Front is the first n members, or ErrUntrusted.
	Front(ctx context.Context, id ID, stamp string, n int) ([]Member, error)
	// Write applies members. It answers ErrUntrusted if a copy exists that does not hold the stamp.
	Write(ctx context.Context, id ID, stamp string, members []Member) error
	// Advance applies members and adds the stamp next, or answers ErrUntrusted.
	Advance(ctx context.Context, id ID, stamp, next string, members []Member) error
	// Rebuild empties the copy and only then reads pages into it. It is trusted once they are all in.
	Rebuild(ctx context.Context, id ID, stamp string, pages iter.Seq2[[]Member, error]) error
	// Distrust forgets the stamps, so that the dispatcher rebuilds.
	Distrust(ctx context.Context, id ID) error
}

// Standing is a place in a line.
type Standing struct{ Ahead, Waiting int }

// Order reads and repairs the lines.
type Order struct {
	Store *store.Store
	// Sets is nil without Redis.
	Sets ZSets
	// FellBack is told each time the table answers in place of Redis.
	FellBack func()
}

// Standing counts those ahead of a place, which may be "", and all who wait. stamp is the line's, as tx read it.
func (o *Order) Standing(tx *store.Tx, id ID, stamp string, place queue.Place) (Standing, error) {
	// A line without a stamp has had no event folded: it is empty, or nearly.
	if o.Sets != nil && stamp != "" {
		if ahead, waiting, err := o.Sets.Count(tx.Context(), id, stamp, place); err == nil {
			return Standing{ahead, waiting}, nil
		}
		o.FellBack()
	}
	ahead, waiting, err := tx.Line(id.BranchID, id.Service).Count(place)
	return Standing{ahead, waiting}, err
}

package branches

import (
	"cmp"
	"maps"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
)

// carryTickets keeps a change of prefix from opening a daily cap again. before has the lines as they were.
func carryTickets(o *op.Op, b *queue.Branch, before []*queue.Service) error {
	day, carried := b.Day(o.NowMs), map[string]int{}
	if b.Carried.Day == day {
		maps.Copy(carried, b.Carried.Tickets)
	}
	for _, was := range before {
		service, unknown := b.Service(was.Type)
		if unknown != nil || service.Prefix == was.Prefix {
			continue
		}
		underOld, oldErr := o.Tx.Cap(b.ID, day, was.Prefix).Issued()
		underNew, newErr := o.Tx.Cap(b.ID, day, service.Prefix).Issued()
		if err := cmp.Or(oldErr, newErr); err != nil {
			return err
		}
		carried[was.Type] += underOld - underNew
	}
	maps.DeleteFunc(carried, func(_ string, tickets int) bool { return tickets == 0 })
	b.Carried = (queue.Carried{})
	if len(carried) > 0 {
		b.Carried = queue.Carried{Day: day, Tickets: carried}
	}
	return nil
}

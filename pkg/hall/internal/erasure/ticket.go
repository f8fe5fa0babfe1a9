package erasure

import (
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

// oneTicket erases the customer of one ticket, who may have no user id to be found by.
func (e *erasing) oneTicket(o *op.Op, ticketID int64) error {
	if err := o.AllowRole(queue.Manager); err != nil {
		return err
	}
	if _, _, err := o.OwnTicket(ticketID, ""); err != nil {
		return err
	}
	for done := false; !done; {
		err := e.core.Work(o.Tx.Context(), func(o *op.Op) error {
			t, err := o.Tx.Ticket(ticketID)
			if err != nil {
				return err
			}
			if done, err = o.Tx.Scrub(ticketID, t != nil, scrubWrites); !done {
				return err
			}
			if t != nil && t.UserID != "" {
				o.Tx.Delete(store.UserTicketKey(t))
			}
			return e.disown(o, t)
		})
		if err != nil {
			return err
		}
	}
	e.erased.Tickets = 1
	return nil
}

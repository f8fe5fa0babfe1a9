package view

import (
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/personname"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/wire"
)

// addMaskedNames reads the names from the tickets, and not from a copy in the windows, so that a name leaves the board
// as soon as it is corrected or erased, or the setting is turned off.
func addMaskedNames(o *op.Op, board *wire.Board) error {
	var ids []int64
	var names []*string
	for i, call := range board.RecentCalls {
		ids, names = append(ids, queue.TicketOfCall(call.CallID)), append(names, &board.RecentCalls[i].MaskedName)
	}
	for _, w := range board.Windows {
		for i, held := range w.Tickets {
			ids, names = append(ids, held.TicketID), append(names, &w.Tickets[i].MaskedName)
		}
	}
	tickets, err := o.Tx.Tickets(ids)
	for i, t := range tickets {
		if t != nil {
			*names[i] = personname.Mask(t.Name)
		}
	}
	return err
}

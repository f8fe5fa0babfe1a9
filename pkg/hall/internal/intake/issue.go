package intake

import (
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/wire"
)

// Issuer turns one request into a ticket. It is kept from one attempt to the next, so that a retry draws no second number.
type Issuer struct {
	// drawn came from the counter that counter names.
	drawn   table.Drawn
	counter string
	// lostSeat is set once another take has the seat of that number, and seatWaits counts the waits for others' seats.
	lostSeat  bool
	seatWaits int
}

// Issue numbers a ticket and puts it in line, under its service's daily cap if capped is set.
// It comes after every other check, since a number that is drawn cannot be put back.
func (k *Issuer) Issue(o *op.Op, step *queue.Step, service *queue.Service, t *queue.Ticket, capped bool) (*wire.Ticket, error) {
	b := step.Branch
	view.PlanExpected(o, b, service)
	numbering := numbering{kept: k, o: o, step: step, service: service, t: t, day: b.Day(o.NowMs)}
	if err := numbering.give(capped); err != nil {
		return nil, err
	}
	standing, err := o.Standing(b.ID, t.Service, t.Place)
	if err != nil {
		return nil, err
	}
	standing.Waiting++
	o.Tx.AddTicket(t)
	step.Take(t, service, standing.Waiting)
	shown, err := view.TicketAt(o, b, t, standing)
	if err != nil {
		return nil, err
	}
	if e := shown.Estimate; e != nil && (t.Name != "" || t.Phone != "" || t.PartySize > 0 || o.Caller.Role.IsStaff()) {
		t.Quoted, shown.QuotedWait = [2]int{e.MinMinutes, e.MaxMinutes}, e
	}
	state, err := o.State(b.ID)
	if err != nil {
		return nil, err
	}
	o.Rush = inRush(state, t)
	return shown, nil
}

package bookings

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/notice"
	"github.com/usher/usher/pkg/store"
)

// TimerTask reminds of a booking, or makes it a no-show. The store writes it with the booking. One that is days away
// is only an item in the table, which the sweep does not read until it is nearly due.
var TimerTask = op.Kind{Name: store.TaskBooking, Lane: op.LaneTimers, Punctual: true}

// TimerWorker works TimerTask.
func (room Room) TimerWorker() op.Worker {
	return op.Worker{Kind: TimerTask, Work: func(ctx context.Context, p op.Parcel) error {
		return room.Core.Work(ctx, func(o *op.Op) error { return room.lapse(o, p) })
	}}
}

func (room Room) lapse(o *op.Op, p op.Parcel) error {
	var ref store.Ref
	if err := json.Unmarshal(p.Body, &ref); err != nil {
		return err
	}
	op.OfBooking(ref.TicketID)(o)
	bk, err := o.Tx.Booking(ref.TicketID)
	if err != nil || !o.IsDue(p, cmp.Or(bk, &booking.Booking{}).TimerMs) {
		return err
	}
	b, err := o.Branch(bk.BranchID)
	if err != nil {
		return err
	}
	remind := bk.Lapse(o.StepAt(b, ""))
	o.Tx.SaveBooking(b, bk)
	if !remind {
		return nil
	}
	return room.Notices.TellBooking(o, b, bk, notice.Reminder)
}

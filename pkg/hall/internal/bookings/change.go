package bookings

import (
	"cmp"
	"context"
	"strings"

	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/hall/internal/paperwork"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/notice"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/wire"
)

// RescheduleBooking gives a booking another slot. One commit takes the new seat and frees the old, so on a refusal it keeps its own.
func (room Room) RescheduleBooking(ctx context.Context, req *op.Request, in *wire.Reschedule) (*wire.Booking, error) {
	return op.Change(ctx, room.Core, req, op.OfBooking(in.BookingID), func(o *op.Op) (*wire.Booking, error) {
		bk, b, err := o.OwnBooking(in.BookingID)
		if err != nil {
			return nil, err
		}
		startMs, err := momentOf("startTime", in.StartTime)
		if err := cmp.Or(err, bk.MayMove(o.NowMs)); err != nil {
			return nil, err
		}
		if startMs == bk.FromMs {
			return view.Booking(o, b, bk), nil
		}
		service, err := b.Service(bk.Service)
		if err := cmp.Or(bk.StillAt(in.IfVersion), err); err != nil {
			return nil, err
		}
		place, err := findPlace(o, b, service, bk, in.Placing)
		if err != nil {
			return nil, err
		}
		bk.Move(o.StepAt(b, in.OperatorID), place, service.Booking.Terms())
		if err := paperwork.KeepDrafts(o, b, service, bk); err != nil {
			return nil, err
		}
		return room.save(o, b, bk, notice.Moved)
	})
}

// CancelBooking frees a booking's slot.
func (room Room) CancelBooking(ctx context.Context, req *op.Request, in *wire.CancelBooking) (*wire.Booking, error) {
	return op.Change(ctx, room.Core, req, op.OfBooking(in.BookingID), func(o *op.Op) (*wire.Booking, error) {
		bk, b, err := o.OwnBooking(in.BookingID)
		switch {
		case err != nil:
			return nil, err
		case in.Reason != "" && !o.Caller.Role.IsStaff():
			return nil, refusal.Forbidden("refusal.bookingForStaff").In("reason")
		case bk.Status == booking.Cancelled:
			return view.Booking(o, b, bk), nil
		}
		step := o.StepAt(b, in.OperatorID)
		step.Reason = strings.TrimSpace(in.Reason)
		if err := cmp.Or(bk.StillAt(in.IfVersion), bk.Cancel(step)); err != nil {
			return nil, err
		}
		return room.save(o, b, bk, notice.BookingCancelled)
	})
}

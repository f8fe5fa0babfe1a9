package bookings

import (
	"cmp"
	"context"
	"slices"

	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/hall/internal/intake"
	"github.com/usher/usher/pkg/hall/internal/notices"
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/hall/internal/tickets"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// wrongCodesPerMinute, for one key, is more than a queue at a kiosk mistypes, and makes guessing hopeless.
const wrongCodesPerMinute = 20

// CheckInBooking turns a booking into its ticket, in one commit. Doing it again gives the same ticket.
func (room Room) CheckInBooking(ctx context.Context, req *op.Request, in *wire.BookingCheckIn) (*wire.Ticket, error) {
	first := func(o *op.Op) {
		if in.BookingID != 0 {
			op.OfBooking(in.BookingID)(o)
		} else if in.BranchID != 0 {
			op.OfWindows(in.BranchID)(o)
		}
	}
	var issuer intake.Issuer
	return op.Change(ctx, room.Core, req, first, func(o *op.Op) (shown *wire.Ticket, err error) {
		bk, b, err := arriving(o, in)
		if err != nil {
			return nil, err
		}
		op.OfWindows(b.ID)(o)
		if bk.Status == booking.Arrived {
			shown, err = ticketOf(o, b, bk, in.Code != "")
		} else {
			shown, err = admit(o, &issuer, b, bk, in)
		}
		if err != nil {
			return nil, err
		}
		_, shown.TicketToken = op.BookingTokens(b, bk.ID)
		return shown, nil
	})
}

// arriving finds the booking by its id, for whoever may open it, or by its code, for a kiosk or staff.
func arriving(o *op.Op, in *wire.BookingCheckIn) (*booking.Booking, *queue.Branch, error) {
	switch {
	case o.Caller.Role == queue.Anonymous:
		return nil, nil, op.NeedsKey()
	case in.BookingID != 0 && in.Code != "":
		return nil, nil, refusal.Invalid("code", "refusal.notWithBooking")
	case in.BookingID != 0:
		return o.OwnBooking(in.BookingID)
	case in.Code == "":
		return nil, nil, refusal.Required("bookingId")
	case in.BranchID == 0:
		return nil, nil, refusal.Required("branchId")
	}
	b, err := o.BranchFor(in.BranchID, queue.Kiosk, queue.Clerk)
	if err != nil {
		return nil, nil, err
	}
	tries := o.Tx.Rate("booking codes " + o.Caller.ID)
	wrong, err := o.Tx.Failures(tries)
	if err != nil {
		return nil, nil, err
	}
	if wrong >= wrongCodesPerMinute {
		return nil, nil, o.RateLimited(wrongCodesPerMinute)
	}
	bk, err := byCode(o, b.ID, in.Code)
	if bk != nil || err != nil {
		return bk, b, err
	}
	return nil, nil, cmp.Or(o.Tx.NoteFailure(tries), error(refusal.NotFound("BOOKING_NOT_FOUND", "refusal.noSuchCode").In("code")))
}

func byCode(o *op.Op, branchID int64, written string) (*booking.Booking, error) {
	if code := booking.ReadCode(written); code != "" {
		return bookingAt(o, store.CodeKey(branchID, code))
	}
	return nil, nil
}

func ticketOf(o *op.Op, b *queue.Branch, bk *booking.Booking, hadCode bool) (*wire.Ticket, error) {
	t, err := o.Ticket("bookingId", bk.ID)
	if err != nil {
		return nil, err
	}
	// A code lingers in calendars and messages, so it does not open a past day's visit.
	if hadCode && !t.Live() && t.Day != b.Day(o.NowMs) {
		return nil, bk.StillToCome()
	}
	return view.Ticket(o, b, t)
}

// admit issues the ticket. Someone who is in time was promised their place, so no pause, hour, cap or quota stops them.
func admit(o *op.Op, issuer *intake.Issuer, b *queue.Branch, bk *booking.Booking, in *wire.BookingCheckIn) (*wire.Ticket, error) {
	service, err := b.Service(bk.Service)
	if err != nil {
		return nil, err
	}
	// A no-show has given its seat under the cap to the walk-ins.
	capped := bk.Status == booking.NoShow
	step, t := o.StepAt(b, in.OperatorID), bk.Ticket()
	if t.Booked, err = bk.Arrive(step); err != nil {
		return nil, err
	}
	if refused := b.AdmitsLatecomer(service, o.NowMs); refused != nil && bk.Late {
		return nil, refused
	}
	if err := tickets.ProvePresence(o, b, bk.ID, b.RulesOf(service).CheckInOnSite, in.OnSiteCode); err != nil {
		return nil, err
	}
	then := service.Then
	if bk.Visit.Then != nil {
		then = bk.Visit.Then
	}
	if err := b.Reroute(t, slices.DeleteFunc(slices.Clone(then), func(s string) bool { return !b.Offers(s) })); err != nil {
		return nil, err
	}
	if t.UserID != "" {
		t.Claim = &queue.Claim{Holder: store.UserHash(t.UserID), Slot: t.OwnSlot()}
	}
	if t.UserID != "" && bk.Late {
		if err := intake.ClaimForUser(o, &intake.Claims{}, b, service, t); err != nil {
			return nil, err
		}
	}
	_, token := op.BookingTokens(b, bk.ID)
	t.TokenHash = store.Hash(token)
	o.Tx.SaveBooking(b, bk)
	shown, err := issuer.Issue(o, step, service, t, capped)
	if err != nil {
		return nil, err
	}
	return shown, notices.HandOn(o, t)
}

package view

import (
	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/wire"
)

// StartTaking begins to find whether a service takes tickets; call the result for the answer.
// It reads nothing for a service without a daily cap.
func StartTaking(o *op.Op, b *queue.Branch, service *queue.Service) func() (wire.Taking, error) {
	if service.DailyCap == 0 || !b.Offers(service.Type) {
		return func() (wire.Taking, error) { return takingView(service, b.Admits(service, o.NowMs)), nil }
	}
	day := b.Day(o.NowMs)
	awaitReached := startReached(o, b, service, day)
	return func() (wire.Taking, error) {
		refused := b.Admits(service, o.NowMs)
		reached, err := awaitReached()
		if reached {
			refused = laterEnding(refused, b.CapReached(service, o.NowMs))
		}
		return takingView(service, refused), err
	}
}

// startReached begins to find whether a day's cap is used up, by tickets and by those who have booked and are still to come.
func startReached(o *op.Op, b *queue.Branch, service *queue.Service, day string) func() (bool, error) {
	tickets, limit := o.Tx.Cap(b.ID, day, service.Prefix), service.DailyCap-b.Carried.On(day, service.Type)
	if !b.TookBookings {
		return tickets.StartReached(limit)
	}
	awaitSeats := o.Tx.StartSeats(b.ID, service.Type, b.Days(day, day))
	return func() (bool, error) {
		seats, err := awaitSeats()
		if err != nil {
			return false, err
		}
		return tickets.StartReached(limit - booking.Expected(seats))()
	}
}

// laterEnding keeps the board from saying that a line reopens after lunch when its day's tickets are gone.
// A refusal that names no end lasts longest.
func laterEnding(refused, capReached *refusal.Error) *refusal.Error {
	if refused == nil {
		return capReached
	}
	if end := resumesAt(refused); end != "" && end < resumesAt(capReached) {
		return capReached
	}
	return refused
}

func resumesAt(refused *refusal.Error) string {
	at, _ := refused.Details["resumesAt"].(string)
	return at
}

func takingView(service *queue.Service, refused *refusal.Error) wire.Taking {
	view := wire.Taking{ServiceType: service.Type, Taking: refused == nil}
	if refused != nil {
		view.Refusal, view.ResumesAt = refused.Name, resumesAt(refused)
		view.PauseReason, _ = refused.Details["reason"].(string)
	}
	return view
}

package bookings

import (
	"cmp"
	"slices"
	"sort"
	"sync"

	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// misfitsOf lists the bookings still to come that no longer fit a branch's settings, earliest first.
func misfitsOf(o *op.Op, b *queue.Branch) (source, error) {
	sheets, err := o.Tx.StartSheets(b, b.Lines(), o.Tx.FromNowOn())()
	var all []store.Row[store.Ref]
	for _, sheet := range sheets {
		misfits := sheet.Misfits()
		for _, seat := range sheet.Seats {
			if misfits[seat.BookingID] != "" {
				all = append(all, store.Row[store.Ref]{SK: store.Sortable(seat.FromMs) + "#" + store.Sortable(seat.BookingID), Record: &store.Ref{TicketID: seat.BookingID}})
			}
		}
	}
	slices.SortFunc(all, func(x, y store.Row[store.Ref]) int { return cmp.Compare(x.SK, y.SK) })
	return func(from string, limit int) ([]store.Row[store.Ref], string, error) {
		rest := all[sort.Search(len(all), func(i int) bool { return all[i].SK > from }):]
		if len(rest) <= limit {
			return rest, "", nil
		}
		return rest[:limit], rest[limit-1].SK, nil
	}, err
}

// show gives bookings as the caller sees them. Staff are told which of them no longer fit.
func show(o *op.Op, bookings []*booking.Booking) ([]*wire.Booking, error) {
	type page struct {
		branchID     int64
		service, day string
	}
	pageOf := func(shown *wire.Booking) page { return page{shown.BranchID, shown.ServiceType, shown.Day} }
	all, reads := make([]*wire.Booking, len(bookings)), map[page]func() (map[int64]booking.Misfit, error){}
	for i, bk := range bookings {
		b, err := o.Branch(bk.BranchID)
		if err != nil {
			return nil, err
		}
		all[i] = view.Booking(o, b, bk)
		if p := pageOf(all[i]); bk.Status == booking.Booked && o.Caller.Role.IsStaff() && reads[p] == nil {
			reads[p] = startMisfits(o, b, p.service, p.day)
		}
	}
	for _, shown := range all {
		if await := reads[pageOf(shown)]; await != nil {
			misfits, err := await()
			if err != nil {
				return nil, err
			}
			shown.Misfit = misfits[shown.BookingID]
		}
	}
	return all, nil
}

func startMisfits(o *op.Op, b *queue.Branch, serviceType, day string) func() (map[int64]booking.Misfit, error) {
	// One that the branch has forgotten is offered no more than one that it has retired.
	service, _ := b.Service(serviceType)
	await := o.Tx.StartSheets(b, []*queue.Service{cmp.Or(service, &queue.Service{Type: serviceType})}, b.Days(day, day))
	return sync.OnceValues(func() (map[int64]booking.Misfit, error) {
		sheets, err := await()
		return sheets[0].Misfits(), err
	})
}

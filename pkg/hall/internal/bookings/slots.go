package bookings

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/report"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// A page of slots has whole days, and ends after this many of either.
const (
	maxPageDays  = 62
	maxPageSlots = 10_000
)

// ListSlots lists a service's slots on some days. After the branch, all that it needs is read at once.
func (room Room) ListSlots(ctx context.Context, req *op.Request, in *wire.SlotQuery) (*wire.Slots, error) {
	first := func(o *op.Op) { o.Tx.Prefetch(store.BranchKey(in.BranchID)) }
	return op.Read(ctx, room.Core, req, first, func(o *op.Op) (*wire.Slots, error) {
		if in.All {
			if err := o.Allow(queue.OneBranch(in.BranchID), queue.Clerk); err != nil {
				return nil, err
			}
		}
		b, err := o.Branch(in.BranchID)
		if err != nil {
			return nil, err
		}
		service, err := b.Service(in.ServiceType)
		if err != nil {
			return nil, err
		}
		if err := takesBookings(b, service); err != nil {
			return nil, err
		}
		days, next, err := pageOfDays(o, b, service, in)
		if err != nil {
			return nil, err
		}
		answer := &wire.Slots{List: wire.List[wire.Slot]{Items: []wire.Slot{}, Cursor: op.CursorOf(next)}}
		if len(days) == 0 {
			return answer, nil
		}
		return answer, addSlots(o, b, service, days, in.All, answer)
	})
}

// pageOfDays are the days of this page, and the first of the next. It leaves out those that cannot be booked, unless all are asked for.
func pageOfDays(o *op.Op, b *queue.Branch, service *queue.Service, in *wire.SlotQuery) (days []string, next string, err error) {
	asked, err := daysAsked(b.Description.Day(o.NowMs), in.From, in.To)
	if err != nil {
		return nil, "", err
	}
	from, _, err := op.PageOf(wire.Page{Cursor: in.Cursor})
	if err != nil || from != "" && (report.CheckDay("cursor", from) != nil || !asked.Holds(from)) {
		return nil, "", op.ForeignCursor()
	}
	asked.From = cmp.Or(from, asked.From)
	bookable, slots := b.Bookable(service.Booking, o.NowMs), 0
	for _, day := range asked.All() {
		if !in.All && !b.Days(day, day).Overlaps(bookable) {
			continue
		}
		if slots += len(b.Slots(service, day)); len(days) == maxPageDays || slots > maxPageSlots {
			return days, day, nil
		}
		days = append(days, day)
	}
	return days, "", nil
}

func addSlots(o *op.Op, b *queue.Branch, service *queue.Service, days []string, all bool, answer *wire.Slots) error {
	stretches := make([]queue.Stretch, len(days))
	for i, day := range days {
		stretches[i] = b.Days(day, day)
	}
	awaitSheets := o.Tx.StartSheets(b, []*queue.Service{service}, stretches...)
	today, issued := b.Day(o.NowMs), 0
	var err error
	if service.DailyCap > 0 && slices.Contains(days, today) {
		issued, err = o.Tx.Cap(b.ID, today, service.Prefix).Issued()
	}
	sheets, sheetsErr := awaitSheets()
	if err := cmp.Or(err, sheetsErr); err != nil {
		return err
	}
	sheet, bookable := sheets[0], b.Bookable(service.Booking, o.NowMs)
	for i, day := range days {
		room := math.MaxInt
		if service.DailyCap > 0 {
			room = service.DailyCap - b.Carried.On(day, service.Type) - booking.Expected(sheet.SeatsIn(stretches[i]))
		}
		if day == today {
			room -= issued
		}
		for _, slot := range sheet.Slots(day) {
			shown := wire.Slot{StartTime: b.Time(slot.FromMs), EndTime: b.Time(slot.ToMs), Day: day, Free: max(min(slot.Free(), room), 0)}
			if all {
				shown.Capacity, shown.Booked, shown.Blocked, shown.Closed = slot.Capacity, len(slot.Seats), slot.Blocked, !bookable.Holds(slot.FromMs)
			}
			if all || bookable.Holds(slot.FromMs) {
				answer.Items = append(answer.Items, shown)
			}
		}
	}
	for _, block := range sheet.Blocks {
		if all && block.Closes(service.Type, b.Days(days[0], days[len(days)-1])) {
			answer.Blocks = append(answer.Blocks, *blockView(b, block))
		}
	}
	return nil
}

package store

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/table"
)

// The kinds of task that follow from bookings.
const (
	// TaskBooking has a Ref. It exists for as long as its booking has that timer.
	TaskBooking = "booking"
	// TaskBookingDay has the business day to sum up, as a string.
	TaskBookingDay = "booking-day"
)

// The sort keys of a booking in its own partition, and of the pointers at it in its customer's.
const (
	bookingSK          = "BOOKING"
	userBookingPrefix  = "BOOKING"
	bookingClaimPrefix = "BOOKED"
)

// BookingKey is where a booking is. It shares its id, and so its partition, with the ticket that it becomes:
// its form and its subscriptions are that ticket's already, and erasing finds them all together.
func BookingKey(id int64) table.Key { return table.Key{PK: TicketPK(id), SK: bookingSK} }

// Booking reads a booking, or nil.
func (tx *Tx) Booking(id int64) (*booking.Booking, error) {
	return Get[booking.Booking](tx, BookingKey(id))
}

// Bookings reads several at once; one that is gone is nil.
func (tx *Tx) Bookings(ids []int64) (bookings []*booking.Booking, err error) {
	for _, id := range ids {
		tx.Prefetch(BookingKey(id))
	}
	bookings = make([]*booking.Booking, len(ids))
	for i, id := range ids {
		if bookings[i], err = tx.Booking(id); err != nil {
			return nil, err
		}
	}
	return bookings, nil
}

// AgendaRange has a Ref for each of a branch's bookings that start within a stretch, cancelled ones too, earliest first.
func AgendaRange(branchID int64, within queue.Stretch) table.Range {
	return timeRange(BranchPK(branchID, "AGENDA"), within)
}

func timeRange(pk string, within queue.Stretch) table.Range {
	return table.Range{PK: pk, After: Sortable(within.FromMs), Before: Sortable(within.ToMs)}
}

// CodeKey holds the Ref of the booking that has a code.
func CodeKey(branchID int64, code string) table.Key {
	return table.Key{PK: BranchPK(branchID, "CODE#"+code), SK: only}
}

// ExternalKey holds the Ref of the latest booking that was made with an external id.
func ExternalKey(branchID int64, externalID string) table.Key {
	return table.Key{PK: BranchPK(branchID, "EXTERNAL#"+Hash("external\x00" + externalID)[:32]), SK: only}
}

// UserBooking is a booking in its customer's list.
type UserBooking struct {
	Ref
	BranchID int64          `json:"branchId"`
	Service  string         `json:"service"`
	StartMs  int64          `json:"startMs"`
	Status   booking.Status `json:"status"`
}

// UserBookingRange has a UserBooking for each of a user's that start from a moment on, the latest first.
func UserBookingRange(userID string, fromMs int64) table.Range {
	r := Under(UserPK(userID), userBookingPrefix)
	r.After, r.Descending = r.After+Sortable(fromMs), true
	return r
}

// BookingClaimRange has a Claim for each booking of a service that counts toward a holder's limit.
func BookingClaimRange(holder string, branchID int64, serviceType string) table.Range {
	return Under(holderPK(holder), bookingClaimPrefix+"#"+strconv.FormatInt(branchID, 10)+"#"+serviceType)
}

func bookingTask(bk *booking.Booking) Task {
	id := strconv.FormatInt(bk.ID, 10)
	return Task{
		ID: "b" + id + "-" + strconv.FormatInt(bk.TimerMs, 36), Kind: TaskBooking, BranchID: bk.BranchID, DueMs: bk.TimerMs,
		Body: json.RawMessage(`{"ticketId":` + id + `}`),
	}
}

// AddBooking brings a new booking into the Tx. It is put if absent.
func (tx *Tx) AddBooking(bk *booking.Booking) { tx.assumeAbsent(BookingKey(bk.ID)) }

// SaveBooking writes a booking, and adds or removes each item that follows from its state.
func (tx *Tx) SaveBooking(b *queue.Branch, bk *booking.Booking) {
	was, err := tx.Booking(bk.ID)
	if err != nil {
		tx.fail(err)
	}
	// Its pointers outlast it, so that erasing finds it for as long as it is there.
	pointersUntilMs, untilMs := max(bk.ToMs, tx.nowMs)+dayMs+b.RetentionMs(), bk.Last().AtMs+b.RetentionMs()
	if bk.Status == booking.Booked {
		untilMs = pointersUntilMs
	} else if bk.Visit.ExternalID != "" {
		// Were it gone before its time, the other system's next repeat would book it again.
		untilMs = max(untilMs, bk.ToMs)
	}
	tx.Replace(BookingKey(bk.ID), bk, untilMs)
	before := tx.bookingFollows(was, 0)
	for _, w := range before {
		tx.Delete(w.Item.Key)
	}
	for _, w := range tx.bookingFollows(bk, pointersUntilMs) {
		if slices.ContainsFunc(before, func(o table.Write) bool { return o.Item.Key == w.Item.Key }) {
			w.If = table.Always
		}
		tx.write(w)
	}
	if bk.TimerMs != 0 && (was == nil || was.TimerMs != bk.TimerMs) {
		tx.tasks = append(tx.tasks, bookingTask(bk))
	}
	tx.saveExternal(was, bk, pointersUntilMs)
	tx.bookings = append(tx.bookings, bk)
}

// saveExternal points an external id at a new booking, on condition that no other was made with it meanwhile.
func (tx *Tx) saveExternal(was, bk *booking.Booking, untilMs int64) {
	if bk.Visit.ExternalID != "" && (was == nil || was.FromMs != bk.FromMs) {
		tx.Replace(ExternalKey(bk.BranchID, bk.Visit.ExternalID), Ref{bk.ID}, untilMs)
	}
}

// bookingFollows lists the items that exist because of the state a booking is in. Those that only one may have are put if absent.
func (tx *Tx) bookingFollows(bk *booking.Booking, untilMs int64) (writes []table.Write) {
	if bk == nil {
		return nil
	}
	put := func(key table.Key, record any, condition table.Condition) {
		writes = append(writes, table.Write{Item: tx.item(key, record, untilMs), If: condition})
	}
	ref, at := Ref{bk.ID}, Sortable(bk.FromMs)+"#"+Sortable(bk.ID)
	put(CodeKey(bk.BranchID, bk.Code), ref, table.IfAbsent)
	put(table.Key{PK: AgendaRange(bk.BranchID, bk.Stretch).PK, SK: at}, ref, table.Always)
	if user := bk.Visit.UserID; user != "" {
		put(table.Key{PK: UserPK(user), SK: userBookingPrefix + "#" + at}, UserBooking{ref, bk.BranchID, bk.Service, bk.FromMs, bk.Status}, table.Always)
	}
	if bk.Status != booking.Cancelled {
		put(seatKey(bk), bk.Seat(), table.IfAbsent)
	}
	if c := bk.Cap; c.No != 0 {
		put(tx.Cap(bk.BranchID, c.Day, c.Prefix).SeatKey(c.No), Seat{Ref: ref}, table.IfAbsent)
	}
	if c := bk.Claim; c != nil {
		r := BookingClaimRange(c.Holder, bk.BranchID, bk.Service)
		put(table.Key{PK: r.PK, SK: r.After + strconv.FormatInt(c.Slot, 10)}, Claim{Ref: ref, Slot: c.Slot}, table.IfAbsent)
	}
	if bk.TimerMs != 0 {
		task := bookingTask(bk)
		writes = append(writes, table.Write{Item: tx.item(task.Key(), task, 0)})
	}
	return writes
}

// ForgetBooking deletes a booking that has ended, and all that could lead to it. Its seat stays, as nobody's, for the reports.
func (tx *Tx) ForgetBooking(bk *booking.Booking) error {
	tx.write(tx.asRead(table.Write{Item: table.Item{Key: BookingKey(bk.ID)}, Delete: true}))
	nobodys := *bk
	nobodys.Status, nobodys.Cap = booking.Cancelled, booking.CapSeat{}
	for _, w := range tx.bookingFollows(&nobodys, 0) {
		tx.Delete(w.Item.Key)
	}
	if bk.Visit.ExternalID == "" {
		return nil
	}
	key := ExternalKey(bk.BranchID, bk.Visit.ExternalID)
	ref, err := Get[Ref](tx, key)
	if ref != nil && ref.TicketID == bk.ID {
		tx.write(tx.asRead(table.Write{Item: table.Item{Key: key}, Delete: true}))
	}
	return err
}

package store

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/table"
)

// Implied lists the items that exist because of the state a ticket is in, as SaveTicket would write them.
func Implied(t *queue.Ticket, nowMs int64) []table.Item {
	var items []table.Item
	for _, w := range New(nil).Begin(context.Background(), nowMs).follows(t) {
		items = append(items, w.Item)
	}
	return items
}

// ImpliedByBooking lists the items that follow from a booking which is still to come, and expires at that second.
func ImpliedByBooking(bk *booking.Booking, nowMs, expiresAt int64) (items []table.Item) {
	for _, w := range New(nil).Begin(context.Background(), nowMs).bookingFollows(bk, expiresAt*1000) {
		items = append(items, w.Item)
	}
	return items
}

// Issued is a number that a counter has given out.
type Issued struct {
	BranchID    int64
	Day, Prefix string
	Number      int64
}

// IssuedAt reads the number from the key of an item of KindDay.
func IssuedAt(key table.Key) (n Issued, ok bool) {
	prefix, digits, _ := strings.Cut(key.SK, "#")
	n = Issued{BranchID: BranchOf(key), Day: strings.TrimPrefix(branchPart(key.PK), "DAY#"), Prefix: prefix}
	n.Number, _ = strconv.ParseInt(digits, 10, 64)
	return n, DayKey(n.BranchID, n.Day, n.Prefix, n.Number) == key
}

// Counter is the counter as it stood just after it gave the number.
func (n Issued) Counter(nowMs int64) table.Item {
	return table.Item{
		Key:       counterKey(n.BranchID, n.Day, n.Prefix),
		Data:      fmt.Appendf(nil, `{"n":%d,"c":%[1]d,"t":%d}`, n.Number, nowMs),
		ExpiresAt: counterExpiresAt(nowMs),
	}
}

// CounterIsKept reports whether the day is so recent that its counter cannot have expired, in any time zone.
func (n Issued) CounterIsKept(nowMs int64) bool {
	day, err := time.Parse(time.DateOnly, n.Day)
	return err == nil && nowMs < day.UnixMilli()+(counterKeepDays-2)*dayMs
}

// LastNumber is the last that a counter gave, and 0 of any other item.
func LastNumber(item table.Item) int64 {
	var counter struct {
		Number int64 `json:"n"`
	}
	_ = json.Unmarshal(item.Data, &counter)
	return counter.Number
}

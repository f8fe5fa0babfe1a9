package report

import (
	"cmp"
	"time"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
)

// MaxDays is the longest range.
const MaxDays = 366

// Days is a range of business days, both ends included.
type Days struct{ From, To string }

// DaysOf checks a range as a caller wrote it. Without to it ends today, and without from it is usual days long.
func DaysOf(from, to, today string, usual int) (Days, error) {
	days := Days{From: from, To: cmp.Or(to, today)}
	if err := CheckDay("to", days.To); err != nil {
		return Days{}, err
	}
	days.From = cmp.Or(from, AddDays(days.To, 1-usual))
	if err := CheckDay("from", days.From); err != nil {
		return Days{}, err
	}
	switch {
	case days.From > days.To:
		return Days{}, refusal.Invalid("from", "setup.rangeReversed", "from", days.From, "to", days.To)
	case AddDays(days.From, MaxDays) <= days.To:
		return Days{}, refusal.Invalid("to", "setup.rangeTooLong", "from", days.From, "to", days.To, "count", MaxDays)
	}
	return days, nil
}

// CheckDay refuses what is no day, or one so far off that the days around it would not sort as text.
func CheckDay(field, day string) error {
	if err := queue.CheckDay(field, day); err != nil {
		return err
	}
	if day < "1900" || day >= "9000" {
		return refusal.Invalid(field, "setup.yearOutOfRange", "day", day)
	}
	return nil
}

func dateOf(day string) time.Time {
	date, _ := time.Parse(time.DateOnly, day)
	return date
}

// AddDays is the day n days after a valid one.
func AddDays(day string, n int) string { return dateOf(day).AddDate(0, 0, n).Format(time.DateOnly) }

// Holds reports whether a day is in the range.
func (d Days) Holds(day string) bool { return d.From <= day && day <= d.To }

// All lists the days in order.
func (d Days) All() []string {
	var all []string
	for day := d.From; day <= d.To; day = AddDays(day, 1) {
		all = append(all, day)
	}
	return all
}

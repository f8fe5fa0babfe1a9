package queue

import (
	"cmp"
	"fmt"
	"time"

	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/typed"
)

// maxHolidayDays bounds one range, so that a slip in a year does not shut a branch for good.
const maxHolidayDays = 366

func (h *Hours) validate(field string) error {
	if h == nil {
		return nil
	}
	return cmp.Or(
		validateSpans(field+".open", h.Open),
		h.validateDates(field+".dates"),
		h.checkLastTicket(field+".lastTicketMinutes"),
		h.validateHolidays(field+".holidays"),
		validateSpans(field+".breaks", h.Breaks),
	)
}

func (h *Hours) checkLastTicket(field string) error {
	check := func(s Span, list string, i int) error {
		if from, to := s.minutes(); to-from <= h.LastTicketMinutes {
			return refusal.Invalid(field, "leaves no time for tickets in %s[%d]", "使 %s[%d] 没有可取号的时间", list, i)
		}
		return nil
	}
	var err error
	for i, s := range h.Open {
		err = cmp.Or(err, check(s, "open", i))
	}
	for i, s := range h.Dates {
		err = cmp.Or(err, check(s.span(), "dates", i))
	}
	return err
}

func (h *Hours) validateDates(field string) error {
	for i := range h.Dates {
		s, item := &h.Dates[i], fmt.Sprintf("%s[%d]", field, i)
		date, ok := typed.Date(s.Date)
		if !ok {
			return notADay(item+".date", s.Date)
		}
		s.Date = date
		if err := validateEnds(item, &s.From, &s.To); err != nil {
			return err
		}
	}
	return nil
}

func (h *Hours) validateHolidays(field string) error {
	for i, written := range h.Holidays {
		item := fmt.Sprintf("%s[%d]", field, i)
		first, last, ok := typed.Dates(written)
		start, _ := time.Parse(time.DateOnly, first)
		switch {
		case !ok:
			return notAHoliday(item, written)
		case last < first:
			return refusal.Invalid(item, "%q ends before it starts", "%q 的结束日期早于开始日期", written)
		case last >= start.AddDate(0, 0, maxHolidayDays).Format(time.DateOnly) && last != first:
			return refusal.Invalid(item, "%q is longer than %d days", "%q 超过了 %d 天", written, maxHolidayDays)
		case last == first:
			h.Holidays[i] = first
		default:
			h.Holidays[i] = first + rangeMark + last
		}
	}
	return nil
}

func validateSpans(field string, spans []Span) error {
	for i := range spans {
		if err := validateEnds(fmt.Sprintf("%s[%d]", field, i), &spans[i].From, &spans[i].To); err != nil {
			return err
		}
	}
	return nil
}

func validateEnds(field string, from, to *string) error {
	return cmp.Or(validateClock(field+".from", from, minutesPerDay-1), validateClock(field+".to", to, minutesPerDay))
}

func validateClock(field string, written *string, latestMinute int) error {
	clock, ok := typed.Clock(*written)
	if minute, _ := minuteOf(clock); !ok || minute > latestMinute {
		return refusal.Invalid(field, "%q is not a time of day such as 09:30", "%q 不是有效的时间，应形如 09:30", *written)
	}
	*written = clock
	return nil
}

func notAHoliday(field, written string) error {
	if _, _, twoWays := typed.TwoReadings(written); twoWays {
		return notADay(field, written)
	}
	return refusal.Invalid(field, "%q is not a day such as 2026-01-31, or a range such as 2027-10-01..2027-10-07",
		"%q 不是有效的日期，应形如 2026-01-31 或 2027-10-01..2027-10-07", written)
}

func notADay(field, written string) error {
	if dayFirst, monthFirst, twoWays := typed.TwoReadings(written); twoWays {
		return refusal.Invalid(field, "%q can be read as %s or as %s; write the one you mean",
			"%q 可理解为 %s 或 %s，请写明是哪一个", written, dayFirst, monthFirst)
	}
	return CheckDay(field, written)
}

// CheckDay refuses anything but YYYY-MM-DD.
func CheckDay(field, day string) error {
	if _, err := time.Parse(time.DateOnly, day); err != nil {
		return refusal.Invalid(field, "%q is not a day such as 2026-01-31", "%q 不是有效的日期，应形如 2026-01-31", day)
	}
	return nil
}

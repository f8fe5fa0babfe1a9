package queue

import (
	"cmp"
	"fmt"
	"strconv"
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
			return refusal.Invalid(field, "setup.noTimeForTickets", "list", list, "index", i)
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
			return refusal.Invalid(item, "setup.endsBeforeStart", "written", strconv.Quote(written))
		case last >= start.AddDate(0, 0, maxHolidayDays).Format(time.DateOnly) && last != first:
			return refusal.Invalid(item, "setup.tooManyDays", "written", strconv.Quote(written), "count", maxHolidayDays)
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
		return refusal.Invalid(field, "setup.notATime", "written", strconv.Quote(*written))
	}
	*written = clock
	return nil
}

func notAHoliday(field, written string) error {
	if _, _, twoWays := typed.TwoReadings(written); twoWays {
		return notADay(field, written)
	}
	return refusal.Invalid(field, "setup.notADayOrRange", "written", strconv.Quote(written))
}

func notADay(field, written string) error {
	if dayFirst, monthFirst, twoWays := typed.TwoReadings(written); twoWays {
		return refusal.Invalid(field, "setup.ambiguousDay", "written", strconv.Quote(written), "dayFirst", dayFirst, "monthFirst", monthFirst)
	}
	return CheckDay(field, written)
}

// CheckDay refuses anything but YYYY-MM-DD.
func CheckDay(field, day string) error {
	if _, err := time.Parse(time.DateOnly, day); err != nil {
		return refusal.Invalid(field, "refusal.notADay", "written", strconv.Quote(day))
	}
	return nil
}

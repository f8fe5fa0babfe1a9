package queue

import (
	"slices"
	"strings"
	"time"
)

// Hours say when tickets may be taken, by the wall clock. They never stop a window from calling.
type Hours struct {
	Open              []Span   `json:"open,omitempty" maxItems:"30" doc:"The opening times. Default: all day, every day."`
	Breaks            []Span   `json:"breaks,omitempty" maxItems:"30" doc:"Times within them when no ticket is given."`
	Holidays          []string `json:"holidays,omitempty" maxItems:"400" doc:"Business days without tickets: YYYY-MM-DD, or a range such as 2027-10-01..2027-10-07."`
	LastTicketMinutes int      `json:"lastTicketMinutes,omitempty" minimum:"0" maximum:"720" doc:"Taking stops this long before each opening time ends."`

	Dates []DatedSpan `json:"dates,omitempty" maxItems:"100" doc:"Opening times for single dates. They replace that day's usual openings and breaks, on a holiday too."`
}

// DatedSpan is an opening time on one date.
type DatedSpan struct {
	Date string `json:"date" format:"date" doc:"YYYY-MM-DD: the date on which it starts. A date may be listed several times."`
	From string `json:"from" doc:"HH:MM."`
	To   string `json:"to" doc:"HH:MM, not included. At or before from, it is on the next day."`
}

func (s DatedSpan) span() Span { return Span{From: s.From, To: s.To} }

// Span is a stretch of wall-clock time on some weekdays.
type Span struct {
	Days []string `json:"days,omitempty" accept:"weekdays" enum:"mon,tue,wed,thu,fri,sat,sun" maxItems:"7" doc:"The days on which it starts. Default: all."`
	From string   `json:"from" doc:"HH:MM."`
	To   string   `json:"to" doc:"HH:MM, not included. At or before from, it is on the next day."`
}

const (
	minutesPerDay = 24 * 60
	// rangeMark stands between the first and the last day of a range of holidays.
	rangeMark = ".."
)

var weekdays = [...]string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}

// minuteOf reads H:MM or HH:MM, up to 24:00.
func minuteOf(clock string) (minute int, ok bool) {
	clock = strings.TrimSpace(clock)
	if clock == "24:00" {
		return minutesPerDay, true
	}
	t, err := time.Parse("15:04", clock)
	return t.Hour()*60 + t.Minute(), err == nil
}

// minutes gives the span's ends from the midnight before its start.
func (s Span) minutes() (from, to int) {
	from, _ = minuteOf(s.From)
	to, _ = minuteOf(s.To)
	if to <= from {
		to += minutesPerDay
	}
	return from, to
}

// find reports whether local is in the span; if so, how many days ago it began and how many minutes it has left.
func (s Span) find(local time.Time) (daysAgo, minutesLeft int, found bool) {
	from, to := s.minutes()
	for daysAgo := range 2 {
		minute := local.Hour()*60 + local.Minute() + daysAgo*minutesPerDay
		weekday := weekdays[(int(local.Weekday())+7-daysAgo)%7]
		if minute >= from && minute < to && (len(s.Days) == 0 || slices.Contains(s.Days, weekday)) {
			return daysAgo, to - minute, true
		}
	}
	return 0, 0, false
}

func anyCovers(spans []Span, local time.Time) bool {
	return slices.ContainsFunc(spans, func(s Span) bool {
		_, _, found := s.find(local)
		return found
	})
}

func dateOf(local time.Time, daysAgo int) string {
	return time.Date(local.Year(), local.Month(), local.Day()-daysAgo, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}

func (h *Hours) isHoliday(day string) bool {
	return slices.ContainsFunc(h.Holidays, func(holiday string) bool {
		first, last, isRange := strings.Cut(holiday, rangeMark)
		return day == first || (isRange && day > first && day <= last)
	})
}

func (h *Hours) isDated(date string) bool {
	return slices.ContainsFunc(h.Dates, func(s DatedSpan) bool { return s.Date == date })
}

// datedLeft is how many minutes a dated opening still has at local; 0 if there is none.
func (h *Hours) datedLeft(local time.Time) (minutesLeft int) {
	if len(h.Dates) == 0 {
		return 0
	}
	for daysAgo := range 2 {
		date, minute := dateOf(local, daysAgo), local.Hour()*60+local.Minute()+daysAgo*minutesPerDay
		for _, s := range h.Dates {
			if s.Date != date {
				continue
			}
			if from, to := s.span().minutes(); minute >= from {
				minutesLeft = max(minutesLeft, to-minute)
			}
		}
	}
	return minutesLeft
}

// usualLeft is how many minutes a usual opening still has at local; 0 if there is none.
func (h *Hours) usualLeft(local time.Time) (minutesLeft int) {
	for _, s := range h.Open {
		daysAgo, left, found := s.find(local)
		if !found {
			continue
		}
		// An evening that a holiday closed stays closed past midnight.
		if began := dateOf(local, daysAgo); !h.isDated(began) && (daysAgo == 0 || !h.isHoliday(began)) {
			minutesLeft = max(minutesLeft, left)
		}
	}
	return minutesLeft
}

// leavesTime reports whether an opening is not about to close. One that another follows at once does not close.
func (h *Hours) leavesTime(local time.Time, minutesLeft int) bool {
	if minutesLeft == 0 || minutesLeft > h.LastTicketMinutes {
		return minutesLeft > 0
	}
	end := local.Add(time.Duration(minutesLeft) * time.Minute)
	return h.usualLeft(end) > 0 || h.datedLeft(end) > 0 || (len(h.Open) == 0 && !h.isDated(dateOf(end, 0)))
}

func (h *Hours) admits(local time.Time, day string) bool {
	switch {
	case h == nil || h.leavesTime(local, h.datedLeft(local)):
		return true
	case h.isHoliday(day) || anyCovers(h.Breaks, local):
		return false
	case len(h.Open) == 0:
		return !h.isDated(day)
	}
	return h.leavesTime(local, h.usualLeft(local))
}

// openings are the minutes of the day at which h can begin to admit.
func (h *Hours) openings() []int {
	if h == nil {
		return nil
	}
	var minutes []int
	for _, s := range h.Open {
		from, _ := s.minutes()
		minutes = append(minutes, from%minutesPerDay)
	}
	for _, s := range h.Breaks {
		_, to := s.minutes()
		minutes = append(minutes, to%minutesPerDay)
	}
	return minutes
}

// openingsOn are the further minutes at which h begins to admit on one date.
func (h *Hours) openingsOn(date time.Time) []int {
	if h == nil {
		return nil
	}
	var minutes []int
	day := date.Format(time.DateOnly)
	for _, s := range h.Dates {
		if s.Date == day {
			from, _ := s.span().minutes()
			minutes = append(minutes, from)
		}
	}
	return minutes
}

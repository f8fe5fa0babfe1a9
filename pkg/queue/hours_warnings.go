package queue

import (
	"fmt"
	"slices"

	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/words"
)

const (
	halfDayMinutes = minutesPerDay / 2
	// A span that lies between these is more likely an afternoon written with a twelve-hour clock.
	smallHoursFrom, smallHoursTo = 1 * 60, 7 * 60
)

func (h *Hours) warnings(field string) []refusal.Warning {
	if h == nil {
		return nil
	}
	warnings := spanWarnings(field+".open", h.Open)
	for i, s := range h.Breaks {
		// A hall that is open at night may well have a break then.
		if !s.inSmallHours() || !h.isOpenDuring(s) {
			warnings = append(warnings, s.warnings(fmt.Sprintf("%s.breaks[%d]", field, i))...)
		}
	}
	for i, s := range h.Dates {
		warnings = append(warnings, s.span().warnings(fmt.Sprintf("%s.dates[%d]", field, i))...)
	}
	return warnings
}

func (h *Hours) isOpenDuring(s Span) bool {
	start, _ := s.minutes()
	return slices.ContainsFunc(h.Open, func(open Span) bool {
		from, to := open.minutes()
		return (start >= from && start < to) || start+minutesPerDay < to
	})
}

func spanWarnings(field string, spans []Span) (warnings []refusal.Warning) {
	for i, s := range spans {
		warnings = append(warnings, s.warnings(fmt.Sprintf("%s[%d]", field, i))...)
	}
	return warnings
}

func (s Span) inSmallHours() bool {
	from, to := s.minutes()
	return from >= smallHoursFrom && to <= smallHoursTo
}

// warnings say how a span was read, if it looks like one written with a twelve-hour clock, or back to front.
// An evening that runs past midnight, such as 18:00 to 02:00, is neither.
func (s Span) warnings(field string) []refusal.Warning {
	from, to := s.minutes()
	if s.inSmallHours() {
		return []refusal.Warning{refusal.Warn(field+".from", "setup.readAsNight", "from", s.From, "to", s.To, "laterFrom", clockOf(from+halfDayMinutes), "laterTo", clockOf(to+halfDayMinutes))}
	}
	if to <= minutesPerDay || to-from <= halfDayMinutes {
		return nil
	}
	warning := refusal.Warn(field+".to", "setup.readAsOvernight", "from", s.From, "to", s.To, "hours", fmt.Sprintf("%.4g", float64(to-from)/60))
	if afternoon := to - halfDayMinutes; afternoon < minutesPerDay {
		warning.Text = words.Say("setup.toEndSameDay", "why", warning.Text, "to", clockOf(afternoon))
	}
	return []refusal.Warning{warning}
}

func clockOf(minute int) string { return fmt.Sprintf("%02d:%02d", minute/60, minute%60) }

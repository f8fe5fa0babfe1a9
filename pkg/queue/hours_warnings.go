package queue

import (
	"fmt"
	"slices"

	"github.com/usher/usher/pkg/refusal"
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
		return []refusal.Warning{refusal.Warn(field+".from", "read as %s to %s, in the night; for the afternoon, write %s to %s",
			"被理解为凌晨 %s 至 %s；如果是指下午，请写 %s 至 %s", s.From, s.To, clockOf(from+halfDayMinutes), clockOf(to+halfDayMinutes))}
	}
	if to <= minutesPerDay || to-from <= halfDayMinutes {
		return nil
	}
	warning := refusal.Warn(field+".to", "read as %s to %s the next day, which is %.4g hours", "被理解为 %s 至次日 %s，共 %.4g 小时",
		s.From, s.To, float64(to-from)/60)
	if afternoon := to - halfDayMinutes; afternoon < minutesPerDay {
		warning.English += "; to end the same day, write " + clockOf(afternoon)
		warning.Chinese += "；如果当天结束，请写 " + clockOf(afternoon)
	}
	return []refusal.Warning{warning}
}

func clockOf(minute int) string { return fmt.Sprintf("%02d:%02d", minute/60, minute%60) }

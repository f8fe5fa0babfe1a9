package queue

import (
	"slices"
	"time"

	"github.com/usher/usher/pkg/refusal"
)

const (
	// maxKeptDays bounds the branch's record. Days before the oldest are reckoned as the days just before it were.
	maxKeptDays = 8
	// commitMarginMs is the longest that a request can take. A change made this near the end of a day may be stored
	// only after others have begun the next, so it is the next day that it must keep.
	commitMarginMs = 30_000
)

// KeptDay is a business day during which timeZone or dayStartsAt changed. It keeps its date whatever the new settings
// say, and with the date go its numbers, caps, stats and reports.
type KeptDay struct {
	Day     string `json:"day"`
	FromMs  int64  `json:"fromMs"`
	UntilMs int64  `json:"untilMs"`
	// TimeZone and DayStartsAt are those of the days before it.
	TimeZone    string `json:"timeZone"`
	DayStartsAt string `json:"dayStartsAt"`
}

// Day is the business day of a moment. Unlike the Day of a description alone, it never goes back.
func (b *Branch) Day(atMs int64) string {
	day, _ := b.dayAndEnd(atMs)
	return day
}

// nextDayMs is when the business day after that of atMs starts.
func (b *Branch) nextDayMs(atMs int64) int64 {
	day, endMs := b.dayAndEnd(atMs)
	if endMs == 0 {
		return b.startMs(day, 1)
	}
	return endMs
}

// dayAndEnd gives an end of 0 for a day that follows the description.
func (b *Branch) dayAndEnd(atMs int64) (day string, endMs int64) {
	for _, kept := range b.KeptDays {
		if atMs < kept.FromMs {
			earlier := Description{TimeZone: kept.TimeZone, DayStartsAt: kept.DayStartsAt}
			day = earlier.Day(atMs)
			return day, earlier.startMs(day, 1)
		}
		if atMs < kept.UntilMs {
			return kept.Day, kept.UntilMs
		}
	}
	return b.Description.Day(atMs), 0
}

// keepDay carries the day under way over to the next description, which the branch does not have yet.
// The day ends when the new settings reach the date after it. If they are there already, it ends when it was going to,
// or when they next begin a day if that is sooner.
func (b *Branch) keepDay(next *Description, nowMs int64) {
	if b.Revision == 0 || (next.TimeZone == b.TimeZone && next.dayStartMinute() == b.dayStartMinute()) {
		return
	}
	days, atMs := slices.Clone(b.KeptDays), nowMs+commitMarginMs
	var last KeptDay
	if len(days) > 0 {
		last = days[len(days)-1]
	}
	// The last change may have come from a faster clock.
	atMs = max(atMs, last.FromMs)
	day := b.Day(atMs)
	if last.Day != day {
		fromMs := max(b.startMs(day, 0), last.UntilMs)
		days = append(days, KeptDay{Day: day, FromMs: fromMs, TimeZone: b.TimeZone, DayStartsAt: b.DayStartsAt})
	}
	untilMs := next.startMs(day, 1)
	if untilMs <= atMs {
		untilMs = min(b.nextDayMs(atMs), next.startMs(next.Day(atMs), 1))
	}
	days[len(days)-1].UntilMs = untilMs
	b.KeptDays = days[max(len(days)-maxKeptDays, 0):]
}

// DayWarnings say so while the day under way is not the one that the settings alone would give.
func (b *Branch) DayWarnings(nowMs int64) []refusal.Warning {
	day := b.Day(nowMs)
	if len(b.KeptDays) == 0 || day == b.Description.Day(nowMs) {
		return nil
	}
	field := "dayStartsAt"
	if b.KeptDays[len(b.KeptDays)-1].TimeZone != b.TimeZone {
		field = "timeZone"
	}
	return []refusal.Warning{refusal.Warn(field, "setup.dayKept", "day", day, "next", b.Local(b.nextDayMs(nowMs)).Format(time.DateOnly+" 15:04"))}
}

package queue

import (
	"slices"
	"time"

	"github.com/usher/usher/pkg/zone"
)

// lookAheadDays bounds the search for the next opening.
const lookAheadDays = 400

// Local is a moment on the branch's wall clock.
func (d *Description) Local(atMs int64) time.Time {
	location, ok := zone.Find(d.TimeZone)
	if !ok {
		location = time.UTC
	}
	return time.UnixMilli(atMs).In(location)
}

// Time writes a moment as the wire has it, and 0 as "".
func (d *Description) Time(atMs int64) string {
	if atMs == 0 {
		return ""
	}
	return d.Local(atMs).Format("2006-01-02T15:04:05-07:00")
}

// Day is the business day of a moment by these settings alone, which is what hours go by. For numbers and
// all that is counted by the day, use the Day of a Branch.
func (d *Description) Day(atMs int64) string {
	local := d.Local(atMs)
	date := time.Date(local.Year(), local.Month(), local.Day(), 0, 0, 0, 0, time.UTC)
	if atMs < d.reaches(date, d.dayStartMinute()) {
		date = date.AddDate(0, 0, -1)
	}
	return date.Format(time.DateOnly)
}

func (d *Description) dayStartMinute() int {
	minute, _ := minuteOf(d.DayStartsAt)
	return minute
}

// reaches is when the wall clock first shows that minute of date, or jumps over it.
// time.Date promises neither on the days that clocks change.
func (d *Description) reaches(date time.Time, minute int) int64 {
	wall := date.Add(time.Duration(minute) * time.Minute)
	before := d.Local(wall.Add(-24 * time.Hour).UnixMilli())
	_, offset := before.Zone()
	_, change := before.ZoneBounds()
	at := wall.Add(-time.Duration(offset) * time.Second)
	if change.IsZero() || at.Before(change) {
		return at.UnixMilli()
	}
	_, offset = change.Zone()
	return max(wall.Add(-time.Duration(offset)*time.Second).UnixMilli(), change.UnixMilli())
}

// startMs is when these settings start the business day that is some days after day.
func (d *Description) startMs(day string, daysLater int) int64 {
	date, _ := time.Parse(time.DateOnly, day)
	return d.reaches(date.AddDate(0, 0, daysLater), d.dayStartMinute())
}

func (d *Description) isOpen(service *Service, atMs int64) bool {
	if d.Hours == nil && service.Hours == nil {
		return true
	}
	local, day := d.Local(atMs), d.Day(atMs)
	return d.Hours.admits(local, day) && service.Hours.admits(local, day)
}

// opensAt is the first moment from fromMs at which the hours admit, or 0 if none is in sight.
func (d *Description) opensAt(service *Service, fromMs int64) int64 {
	if d.isOpen(service, fromMs) {
		return fromMs
	}
	usual := slices.Concat(d.Hours.openings(), service.Hours.openings(), []int{d.dayStartMinute()})
	local := d.Local(fromMs)
	for days := range lookAheadDays {
		date := time.Date(local.Year(), local.Month(), local.Day()+days, 0, 0, 0, 0, time.UTC)
		minutes := slices.Concat(usual, d.Hours.openingsOn(date), service.Hours.openingsOn(date))
		slices.Sort(minutes)
		for _, minute := range slices.Compact(minutes) {
			if at := d.reaches(date, minute); at > fromMs && d.isOpen(service, at) {
				return at
			}
		}
	}
	return 0
}

// RetentionMs is how long personal data is kept.
func (d *Description) RetentionMs() int64 { return int64(d.RetentionDays) * ms(24*60*60) }

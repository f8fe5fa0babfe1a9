package queue

import (
	"testing"

	"pgregory.net/rapid"
)

func redescribe(b *Branch, nowMs int64, zone, startsAt string) {
	(&Step{Branch: b, NowMs: nowMs}).Redescribe(Description{TimeZone: zone, DayStartsAt: startsAt}, nil)
}

func TestWhenAKeptDayEnds(t *testing.T) {
	const shanghai, vancouver, noon = "Asia/Shanghai", "America/Vancouver", "2030-03-04 12:00+08:00"
	type calendar struct{ zone, startsAt string }
	for name, c := range map[string]struct {
		calendars      []calendar
		now, day, ends string
	}{
		"a later start":            {[]calendar{{shanghai, "00:00"}, {shanghai, "04:00"}}, noon, "2030-03-04", "2030-03-05 04:00+08:00"},
		"an earlier start":         {[]calendar{{shanghai, "04:00"}, {shanghai, "00:00"}}, noon, "2030-03-04", "2030-03-05 00:00+08:00"},
		"a start still to come":    {[]calendar{{shanghai, "00:00"}, {shanghai, "13:00"}}, noon, "2030-03-04", "2030-03-05 13:00+08:00"},
		"a start that has passed":  {[]calendar{{shanghai, "05:00"}, {shanghai, "00:00"}}, "2030-03-05 02:00+08:00", "2030-03-04", "2030-03-05 05:00+08:00"},
		"a change taken back":      {[]calendar{{shanghai, "00:00"}, {shanghai, "13:00"}, {shanghai, "00:00"}}, noon, "2030-03-04", "2030-03-05 00:00+08:00"},
		"a zone that is behind":    {[]calendar{{shanghai, "00:00"}, {vancouver, "00:00"}}, noon, "2030-03-04", "2030-03-05 00:00-07:00"},
		"a zone that is ahead":     {[]calendar{{vancouver, "00:00"}, {shanghai, "00:00"}}, noon, "2030-03-03", "2030-03-04 00:00-07:00"},
		"the last moment of a day": {[]calendar{{shanghai, "00:00"}, {shanghai, "04:00"}}, "2030-03-04 23:59+08:00", "2030-03-04", "2030-03-05 04:00+08:00"},
	} {
		var b Branch
		nowMs, endMs := at(t, c.now), at(t, c.ends)
		for _, next := range c.calendars {
			redescribe(&b, nowMs, next.zone, next.startsAt)
		}
		if b.Day(nowMs) != c.day || b.nextDayMs(nowMs) != endMs || b.Day(endMs-1) != c.day || b.Day(endMs) <= c.day {
			t.Errorf("%s: it is %s until %s, and then %s", name, b.Day(nowMs), b.Time(b.nextDayMs(nowMs)), b.Day(endMs))
		}
	}
}

// A take that read the branch before the change was stored may already have begun the new day.
func TestAChangeThatRacesTheEndOfADayDoesNotBringItBack(t *testing.T) {
	var b Branch
	midnight := at(t, "2030-03-05 00:00Z")
	redescribe(&b, midnight-ms(3600), "UTC", "00:00")
	redescribe(&b, midnight-50, "UTC", "04:00")
	if before, after := b.Day(midnight-1), b.Day(midnight+50); before != "2030-03-04" || after != "2030-03-05" {
		t.Errorf("the days around midnight are %s and %s", before, after)
	}
}

func TestNoRunOfChangesTurnsADayOrBringsOneBack(t *testing.T) {
	zones := rapid.SampledFrom([]string{"UTC", "Asia/Shanghai", "America/New_York", "America/Havana", "Pacific/Kiritimati", "Etc/GMT+12"})
	starts := rapid.SampledFrom([]string{"00:00", "02:30", "04:00", "12:01", "13:00", "23:59"})
	waits := rapid.SampledFrom([]int{0, 10, 50, 3600, 5 * 3600, 12 * 3600, 30 * 3600})
	startMs := at(t, "2030-03-08 12:00Z")
	rapid.Check(t, func(t *rapid.T) {
		var b Branch
		nowMs := startMs
		redescribe(&b, nowMs, zones.Draw(t, "zone"), starts.Draw(t, "start"))
		seen := map[int64]string{}
		for range maxKeptDays {
			day := b.Day(nowMs)
			seen[nowMs] = day
			redescribe(&b, nowMs, zones.Draw(t, "zone"), starts.Draw(t, "start"))
			for atMs, was := range seen {
				if b.Day(atMs) != was {
					t.Fatalf("%s was on %s, and is on %s", b.Time(atMs), was, b.Day(atMs))
				}
			}
			if endMs := b.nextDayMs(nowMs); endMs <= nowMs || b.Day(endMs-1) != day || b.Day(endMs) <= day {
				t.Fatalf("%s is said to end at %s, between %s and %s", day, b.Time(endMs), b.Day(endMs-1), b.Day(endMs))
			}
			nowMs += ms(waits.Draw(t, "wait"))
		}
		for atMs := startMs; atMs < nowMs+ms(4*24*3600); atMs += ms(1800) {
			if b.Day(atMs+ms(1800)) < b.Day(atMs) {
				t.Fatalf("the day goes back after %s", b.Time(atMs))
			}
		}
		if later := nowMs + ms(4*24*3600); b.Day(later) != b.Description.Day(later) {
			t.Fatal("the settings never take over")
		}
	})
}

func TestOnlyTheLatestKeptDaysAreStored(t *testing.T) {
	var b Branch
	for i := range 3 * maxKeptDays {
		redescribe(&b, at(t, "2030-03-04 12:00Z")+ms(i*24*3600), "UTC", clockOf(i))
	}
	if len(b.KeptDays) != maxKeptDays || b.KeptDays[maxKeptDays-1].Day != "2030-03-27" {
		t.Errorf("it keeps %+v", b.KeptDays)
	}
}

package typed

import (
	"strings"
	"testing"
)

// expect takes, for each reading, the texts that have it, between bars. "" is for those that are not read.
func expect(t *testing.T, read func(string) (string, bool), readings map[string]string) {
	t.Helper()
	for want, texts := range readings {
		for text := range strings.SplitSeq(texts, "|") {
			if got, ok := read(text); ok != (want != "") || (ok && got != want) {
				t.Errorf("%q is read as %q, %v; want %q", text, got, ok, want)
			}
		}
	}
}

func TestClocks(t *testing.T) {
	expect(t, Clock, map[string]string{
		"09:00": "9:00|9am|9 AM|9 a.m.|9:00\u202fAM|09:00:00|9：00|０９：００|“09:00”|9.00|9h|9点|上午9点|٠٩:٠٠",
		"17:30": "17:30|5:30pm|5:30:00 PM|5.30 p.m.|17h30|17点30分|下午5点半|下午 5:30",
		"12:00": "12pm|noon",
		"00:00": "12am|midnight|0:00|晚上12点",
		"24:00": "24:00|24:00:00",
		"":      "|9|1020|9.5|9:5|09:00:30|25:00|24:30|13pm|9:60|9-5|soon",
	})
}

func TestDates(t *testing.T) {
	expect(t, func(text string) (string, bool) {
		first, last, ok := Dates(text)
		return first + " " + last, ok
	}, map[string]string{
		"2027-10-01 2027-10-01": "2027-10-01|2027/10/1|2027.10.1|2027-10-1|20271001|2027年10月1日|２０２７／１０／１|2027–10–01|1 Oct 2027|October 1, 2027|2027-10-01T00:00:00Z",
		"2027-10-01 2027-10-07": "2027-10-01..2027-10-07|2027/10/1 - 2027/10/7|2027-10-01–2027-10-07|2027/10/1～2027/10/7|2027-10-01 to 2027-10-07|2027年10月1日至2027年10月7日|1 October 2027 to 7 October 2027",
		"":                      "|1/10/2027|01-10-2027|27/10/1|10-01|2027-02-30|2027-10|2027-10-01..|2027-10-01..07|2027-10-01T16:00:00Z",
	})
}

func TestWeekdays(t *testing.T) {
	expect(t, func(text string) (string, bool) {
		days, ok := Weekdays(text)
		return strings.Join(days, " "), ok
	}, map[string]string{
		"mon":                 "Monday|MON|Mon.|mondays|周一|星期一",
		"tue wed thu":         "Tues, Weds, Thurs|周二、周三，周四",
		"mon tue wed thu fri": "Mon-Fri|Mon – Fri|Monday to Friday|mon..fri|周一至周五|周一到五",
		"sat sun mon":         "Sat-Mon|Sat/Sun & Mon|礼拜六,礼拜天,礼拜一",
		"":                    "|Mo|T|1|month|Mon-|Mon-Wed-Fri|weekend|周",
	})
}

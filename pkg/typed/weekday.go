package typed

import (
	"strings"
	"time"
)

// shortName is the length of mon, tue and the rest.
const shortName = 3

// Weekdays reads such as Monday, Mon-Fri, 周一至周五 or "Sat, Sun" as mon, tue and so on. A range may run over the weekend.
func Weekdays(written string) (days []string, ok bool) {
	isComma := func(r rune) bool { return strings.ContainsRune(",;、/&", r) }
	for part := range strings.FieldsFuncSeq(strings.ToLower(Plain(written)), isComma) {
		from, to, isRange := cutRange(strings.ReplaceAll(part, "-", "~"))
		if !isRange {
			to = from
		}
		day, firstOK := weekday(from)
		last, lastOK := weekday(to)
		if !firstOK || !lastOK {
			return nil, false
		}
		for ; day != last; day = (day + 1) % 7 {
			days = append(days, nameOf(day)[:shortName])
		}
		days = append(days, nameOf(last)[:shortName])
	}
	return days, len(days) > 0
}

func nameOf(day time.Weekday) string { return strings.ToLower(day.String()) }

func weekday(text string) (time.Weekday, bool) {
	text = strings.Trim(text, " .")
	for _, week := range []string{"周", "週", "星期", "礼拜"} {
		text = strings.TrimPrefix(text, week)
	}
	for day, numeral := range []string{"日", "一", "二", "三", "四", "五", "六"} {
		// The s is for Mondays.
		if text == numeral || (len(text) >= shortName && strings.HasPrefix(nameOf(time.Weekday(day))+"s", text)) {
			return time.Weekday(day), true
		}
	}
	day, ok := map[string]time.Weekday{"天": time.Sunday, "weds": time.Wednesday}[text]
	return day, ok
}

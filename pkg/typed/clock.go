package typed

import (
	"strings"
	"time"
)

var (
	clockWords = map[string]string{"24:00": "24:00", "24:00:00": "24:00", "24点": "24:00", "noon": "12:00", "midnight": "00:00"}
	// A bare number is missing on purpose: 5 may be morning or evening, and some YAML tools write 17:00 as 1020.
	clockLayouts = []string{
		"15:04", "15:04:05", "15.04", "15h04", "15h", "15点04", "15点",
		"3pm", "3:04pm", "3:04:05pm", "3.04pm", "pm3:04", "pm3点04", "pm3点",
	}
	// clockSpellings are pairs: what is typed, and what the layouts have for it.
	clockSpellings = []string{
		" ", "", "a.m.", "am", "p.m.", "pm", "上午", "am", "早上", "am", "下午", "pm", "晚上", "pm", "点半", "点30", "时", "点", "分", "",
	}
)

// Clock reads a time of day, such as 9am, 09:00:00 or 下午5点, as HH:MM.
func Clock(written string) (clock string, ok bool) {
	// Twelve at night is the one hour at which "in the evening" is not pm.
	text := strings.Replace(strings.ToLower(Plain(written)), "晚上12", "am12", 1)
	text = strings.NewReplacer(clockSpellings...).Replace(text)
	if clock, ok := clockWords[text]; ok {
		return clock, true
	}
	for _, layout := range clockLayouts {
		if t, err := time.Parse(layout, text); err == nil && t.Second() == 0 {
			return t.Format("15:04"), true
		}
	}
	return "", false
}

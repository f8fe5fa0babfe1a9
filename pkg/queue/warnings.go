package queue

import (
	"fmt"
	"slices"
	"strings"

	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/zone"
)

// Warnings name what a validated description may say, and its author probably did not mean.
func (d *Description) Warnings(nowMs int64) []refusal.Warning {
	warnings := slices.Concat(d.zoneWarnings(nowMs), languageWarnings("locale", d.Locale))
	for i, tag := range d.Languages {
		warnings = append(warnings, languageWarnings(fmt.Sprintf("languages[%d]", i), tag)...)
	}
	warnings = slices.Concat(warnings, d.Hours.warnings("hours"), spanWarnings("rules.peakHours", d.Rules.PeakHours))
	for i, service := range d.Services {
		field := fmt.Sprintf("services[%d]", i)
		warnings = slices.Concat(warnings, d.prefixWarnings(i),
			service.Hours.warnings(field+".hours"), spanWarnings(field+".rules.peakHours", service.Rules.PeakHours))
	}
	return warnings
}

func (d *Description) zoneWarnings(nowMs int64) []refusal.Warning {
	now := d.Local(nowMs)
	_, offset := now.Zone()
	var english, chinese string
	switch {
	case strings.HasPrefix(d.TimeZone, "Etc/GMT") && offset != 0:
		english, chinese = "the sign in this name is the opposite of the usual one", "此名称中的正负号与通常的写法相反"
	case d.TimeZone == "EST", d.TimeZone == "MST":
		english, chinese = "it never changes to summer time", "此时区不使用夏令时"
	case d.TimeZone == zone.OfHost:
		english, chinese = "it is the zone of whichever machine runs the hall", "此时区取决于服务器的设置"
	default:
		return nil
	}
	return []refusal.Warning{refusal.Warn("timeZone",
		"%s is UTC%s, where it is now %s: "+english+". If that is not your time, name a city, such as Asia/Shanghai",
		"%s 即 UTC%s，当地现在是 %s："+chinese+"。如果这不是您所在地的时间，请使用城市名，如 Asia/Shanghai",
		d.TimeZone, now.Format("-07:00"), now.Format("2006-01-02 15:04"))}
}

// languageWarnings are for a language that the screens do not have, and so replace with English.
func languageWarnings(field, tag string) []refusal.Warning {
	base, _, _ := strings.Cut(strings.ToLower(tag), "-")
	// Countries, and other ways to abbreviate the two languages.
	meant := map[string]string{
		"cn": "zh-CN", "ch": "zh-CN", "chn": "zh-CN", "chi": "zh-CN", "chs": "zh-CN", "zho": "zh-CN", "cmn": "zh-CN",
		"tw": "zh-TW", "cht": "zh-TW", "hk": "zh-HK", "eng": "en", "us": "en-US", "gb": "en-GB",
	}[base]
	switch {
	case base == "en" || base == "zh":
		return nil
	case meant != "":
		return []refusal.Warning{refusal.Warn(field, "%s is not a language that the screens have, so they use English; did you mean %s?",
			"屏幕不支持语言 %s，将使用英语；是否想写 %s？", tag, meant)}
	}
	return []refusal.Warning{refusal.Warn(field, "%s is not a language that the screens have, so they use English; they have en and zh-CN",
		"屏幕不支持语言 %s，将使用英语；可用的有 en 和 zh-CN", tag)}
}

package zone

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// knownAs has zones that people call by something other than their city: a capital, a country, an abbreviation, or the
// offset that the zone keeps all year.
var knownAs = []struct{ zone, names string }{
	{"Asia/Shanghai", "+8:00 beijing peking china chinastandardtime guangzhou shenzhen chengdu hangzhou 北京 北京时间 上海 中国 东八区"},
	{"Asia/Hong_Kong", "hkt 香港"},
	{"Asia/Taipei", "taiwan 台北"},
	{"Asia/Tokyo", "+9:00 jst osaka 东京"},
	{"Asia/Seoul", "kst korea"},
	{"Asia/Kolkata", "+5:30 india delhi newdelhi mumbai bangalore bengaluru chennai"},
	{"Asia/Kathmandu", "+5:45 nepal"},
	{"Asia/Tehran", "+3:30"},
	{"Asia/Kabul", "+4:30"},
	{"Asia/Yangon", "+6:30"},
	{"Australia/Darwin", "+9:30"},
	{"Asia/Ho_Chi_Minh", "vietnam hanoi"},
	{"Asia/Dubai", "uae abudhabi"},
	{"Australia/Sydney", "aest aedt"},
	{"Europe/London", "uk bst england"},
	{"Europe/Berlin", "cest germany munich frankfurt"},
	{"America/New_York", "et edt easterntime easternstandardtime washington boston miami"},
	{"America/Chicago", "ct cdt centraltime centralstandardtime dallas houston"},
	{"America/Denver", "mt mdt mountaintime mountainstandardtime"},
	{"America/Los_Angeles", "pt pst pdt pacifictime pacificstandardtime sanfrancisco seattle"},
}

// Suggest gives the zone that was most likely meant by a name that is none, or "".
func Suggest(written string) string {
	if offset, fixed := readOffset(written); offset != "" {
		return cmp.Or(byOtherName(offset), fixed)
	}
	city := cityOf(written)
	return cmp.Or(byOtherName(city), nearest(city))
}

// readOffset reads such as UTC+8 as +8:00, and gives the zone that is fixed at that offset, if there is one.
func readOffset(written string) (offset, fixed string) {
	parts := regexp.MustCompile(`(?i)^\(?(?:UTC|GMT)? *([+-]) *(\d\d?):?(\d\d)?(\).*)?$`).FindStringSubmatch(written)
	if parts == nil {
		return "", ""
	}
	hours, _ := strconv.Atoi(parts[1] + parts[2])
	minutes := cmp.Or(parts[3], "00")
	// The signs in these names are the opposite of the usual ones.
	if location, ok := Find(fmt.Sprintf("Etc/GMT%+d", -hours)); ok && minutes == "00" {
		fixed = location.String()
	}
	return fmt.Sprintf("%+d:%s", hours, minutes), fixed
}

func cityOf(name string) string {
	return strings.ToLower(strings.NewReplacer("_", "", " ", "", "-", "").Replace(path.Base(name)))
}

func byOtherName(name string) string {
	for _, known := range knownAs {
		if slices.Contains(strings.Fields(known.names), name) {
			return known.zone
		}
	}
	return ""
}

// nearest allows one slip for each four letters.
func nearest(city string) string {
	best, least := "", len(city)/4+1
	for name := range entries() {
		if distance := levenshtein.ComputeDistance(city, cityOf(name)); distance < least {
			best, least = name, distance
		}
	}
	return best
}

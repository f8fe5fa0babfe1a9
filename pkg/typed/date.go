package typed

import (
	"strings"
	"time"
)

// dateLayouts have the year first or the month by name. 1/10/2027 is January in some countries and October in others.
var dateLayouts = []string{
	"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2006年1月2日", "2006年1月2号",
	"2 Jan 2006", "2 January 2006", "2-Jan-2006", "Jan 2, 2006", "January 2, 2006", "Jan 2 2006", "January 2 2006",
}

// Date reads a date, such as 2027/10/1 or 1 Oct 2027, as YYYY-MM-DD.
func Date(written string) (date string, ok bool) {
	text := strings.ToUpper(Plain(written))
	// Spreadsheets and YAML tools write a date as its midnight.
	for _, midnight := range []string{"T00:00:00.000Z", "T00:00:00Z", "T00:00:00", " 00:00:00", " 0:00"} {
		text = strings.TrimSuffix(text, midnight)
	}
	for _, layout := range dateLayouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t.Format(time.DateOnly), true
		}
	}
	return "", false
}

// Dates reads a date, or a range such as 2027-10-01..2027-10-07. For one date, first and last are the same.
func Dates(written string) (first, last string, ok bool) {
	text := strings.ToLower(Plain(written))
	if date, ok := Date(text); ok {
		return date, date, true
	}
	if from, to, found := cutRange(text); found {
		return bothDates(from, to)
	}
	// A bare dash may stand inside the dates as well as between them.
	for i, r := range text {
		if r != '-' {
			continue
		}
		if first, last, ok = bothDates(text[:i], text[i+1:]); ok {
			return first, last, true
		}
	}
	return "", "", false
}

func bothDates(from, to string) (first, last string, ok bool) {
	first, firstOK := Date(from)
	last, lastOK := Date(to)
	return first, last, firstOK && lastOK
}

// TwoReadings gives both dates that a text such as 1/10/2027 can mean, if it can mean two.
func TwoReadings(written string) (dayFirst, monthFirst string, ok bool) {
	text := strings.NewReplacer(".", "/", "-", "/").Replace(Plain(written))
	one, oneErr := time.Parse("2/1/2006", text)
	other, otherErr := time.Parse("1/2/2006", text)
	return one.Format(time.DateOnly), other.Format(time.DateOnly), oneErr == nil && otherErr == nil && !one.Equal(other)
}

package queue

import "testing"

// 9 March 2030 is a Saturday.
func TestDatesAndRangesOfHolidays(t *testing.T) {
	office := func(holidays string, dates ...DatedSpan) *Hours {
		return &Hours{
			Open:   []Span{{Days: []string{"mon", "tue", "wed", "thu", "fri"}, From: "09:00", To: "17:00"}},
			Breaks: []Span{{From: "12:00", To: "13:00"}}, Holidays: []string{holidays}, Dates: dates, LastTicketMinutes: 30,
		}
	}
	const week = "2030-03-04..2030-03-10"
	saturday, tuesday := DatedSpan{"2030-03-09", "10:15", "14:00"}, DatedSpan{"2030-03-05", "14:00", "16:00"}
	for name, c := range map[string]struct {
		hours     *Hours
		now, want string
	}{
		"the day before a range":         {office("2030-03-05..2030-03-07"), "03-04 10:00", "03-04 10:00"},
		"a range has both its ends":      {office("2030-03-05..2030-03-07"), "03-05 10:00", "03-08 09:00"},
		"a working Saturday":             {office("", saturday), "03-08 17:00", "03-09 10:15"},
		"on a holiday too":               {office(week, saturday), "03-04 10:00", "03-09 10:15"},
		"without the usual break":        {office("", saturday), "03-09 12:30", "03-09 12:30"},
		"with the last ticket":           {office("", saturday), "03-09 13:30", "03-11 09:00"},
		"that once":                      {office("", saturday), "03-16 11:00", "03-18 09:00"},
		"in place of the usual morning":  {office("", tuesday), "03-05 09:00", "03-05 14:00"},
		"and of the usual afternoon":     {office("", tuesday), "03-05 16:00", "03-06 09:00"},
		"twice on one date":              {office("", DatedSpan{"2030-03-05", "08:00", "10:00"}, tuesday), "03-05 10:00", "03-05 14:00"},
		"one straight after another":     {office("", DatedSpan{"2030-03-05", "08:00", "14:00"}, tuesday), "03-05 13:45", "03-05 13:45"},
		"past midnight, into a holiday":  {office(week, DatedSpan{"2030-03-05", "20:00", "02:00"}), "03-06 01:00", "03-06 01:00"},
		"a hall that is always open":     {&Hours{Dates: []DatedSpan{tuesday}}, "03-05 16:00", "03-06 00:00"},
		"the evening before runs on":     {&Hours{Open: []Span{{From: "18:00", To: "02:00"}}, Dates: []DatedSpan{tuesday}}, "03-05 01:00", "03-05 01:00"},
		"its own usual evening does not": {&Hours{Open: []Span{{From: "18:00", To: "02:00"}}, Dates: []DatedSpan{tuesday}}, "03-06 01:00", "03-06 18:00"},
	} {
		for _, d := range []struct{ branch, service *Hours }{{c.hours, nil}, {nil, c.hours}} {
			hall := Description{TimeZone: "UTC", Hours: d.branch}
			if got := hall.opensAt(&Service{Hours: d.service}, at(t, "2030-"+c.now+"Z")); got != at(t, "2030-"+c.want+"Z") {
				t.Errorf("%s: at %s it opens at %q, want %s", name, c.now, hall.Time(got), c.want)
			}
		}
	}
}

package hall_test

import (
	"testing"
	"time"
)

func TestNoChangeOfSettingsRestartsTheDay(t *testing.T) {
	capped := func(calendar M) M {
		calendar["services"] = []M{{"serviceType": "GENERAL", "prefix": "A", "dailyCap": 3}}
		calendar["windows"] = []M{{"windowId": 1, "serviceTypes": []string{"GENERAL"}}}
		return calendar
	}
	for name, c := range map[string]struct {
		first       M
		changes     []M
		today, ends string
	}{
		"a start still to come":   {M{}, []M{{"dayStartsAt": "13:00"}}, "2030-03-04", "2030-03-05T13:00:00+08:00"},
		"a start that has passed": {M{"dayStartsAt": "18:00"}, []M{{"dayStartsAt": "06:00"}}, "2030-03-03", "2030-03-04T18:00:00+08:00"},
		"a zone behind":           {M{}, []M{{"timeZone": "America/Vancouver"}}, "2030-03-04", "2030-03-05T00:00:00-07:00"},
		"a zone ahead":            {M{"timeZone": "America/Vancouver"}, []M{{}}, "2030-03-03", "2030-03-04T15:00:00+08:00"},
		"several in a row": {
			M{}, []M{{"dayStartsAt": "13:00"}, {"timeZone": "Pacific/Kiritimati"}, {"timeZone": "Pacific/Honolulu", "dayStartsAt": "04:00"}},
			"2030-03-04", "2030-03-05T04:00:00-10:00",
		},
	} {
		t.Run(name, func(t *testing.T) {
			h, b := described(t, capped(c.first))
			h.Advance(3 * time.Hour)
			b.TakeMany("GENERAL", 2)
			same(t, serve(b, 1, 2), "A001 A002")
			for _, change := range c.changes {
				b.Describe(capped(change)).OK()
			}
			b.Describe(capped(c.changes[len(c.changes)-1])).OK().Has(M{"warnings.1": nil}).At("warnings.0").Has(M{
				"message": "the business day " + c.today + " is under way and keeps its numbers; the next one starts on " + c.ends[:10] + " " + c.ends[11:16],
			})
			h.Restart()
			b = b.By(h.Caller)

			b.Take("GENERAL").OK().Has(M{"ticketNo": "A003"})
			same(t, serve(b, 1, 1), "A003")
			ends, _ := time.Parse(time.RFC3339, c.ends)
			h.Advance(ends.Sub(h.Now()) - time.Second)
			b.Take("GENERAL").Refused(409, "DAILY_CAP_REACHED", c.ends)
			b.Board().Has(M{"day": c.today})
			b.Get("/stats?branchId=%d", b.ID).OK().Has(M{"todayFinishedCount": 3})
			columnsAre(figures(b, "groupBy=day").Value, "day issued finished", c.today+" 3 3")

			h.Advance(time.Second)
			b.Take("GENERAL").OK().Has(M{"ticketNo": "A001"})
			b.Get("/stats?branchId=%d", b.ID).OK().Has(M{"todayFinishedCount": 0})
			today, _ := time.Parse(time.DateOnly, c.today)
			b.Board().Has(M{"day": today.AddDate(0, 0, 1).Format(time.DateOnly)})
		})
	}
}

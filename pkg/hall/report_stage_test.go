package hall_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
)

// randomDay plays random routes through a surgery, and gives the tickets' ids. What the hall refuses is part of the day.
func randomDay(h *halltest.Hall, b halltest.Branch, seed uint64) (ids []int64) {
	dice := rand.New(rand.NewPCG(seed, 15))
	one := func(choices ...string) string { return choices[dice.IntN(len(choices))] }
	service := func() string { return one("DOCTOR", "DOCTOR", "LAB", "PHARMACY") }
	tokens := map[int64]string{}
	for range 700 {
		h.Advance(time.Duration(dice.IntN(20)) * time.Second)
		window, handOff := 1+dice.IntN(5), M{"outcome": one("", "", "treated", "referred"), "hold": dice.IntN(8) == 0}
		if window != roomA && window != roomB {
			delete(handOff, "outcome")
		}
		switch roll := dice.IntN(20); {
		case roll < 2 || len(ids) == 0:
			taken := b.Take(one("REG", "DOCTOR", "LAB"), M{"then": []string{service(), service(), service()}[:dice.IntN(4)]}).OK()
			ids, tokens[taken.ID()] = append(ids, taken.ID()), taken.Str("ticketToken")
		case roll < 12:
			b.Window(window, "call-next", M{"operatorId": one("ann", "bo"), "takeOver": true})
			h.Advance(time.Duration(dice.IntN(15)) * time.Second)
			b.Window(window, one("start-service", "recall"))
			h.Advance(time.Duration(dice.IntN(15)) * time.Second)
			switch action := one("finish", "finish", "finish", "finish", "transfer", "miss", "park", "recall"); action {
			case "finish":
				b.Window(window, action, handOff)
			case "transfer":
				b.Window(window, action, handOff, M{"serviceType": service(), "comeBack": dice.IntN(2) == 0})
			default:
				b.Window(window, action)
			}
		default:
			id := ids[max(len(ids)-1-dice.IntN(20), 0)]
			b.Act(id, one("requeue", "requeue", "resume", "resume", "resume", "resume", "hold"))
			b.As(tokens[id]).Act(id, "rate", M{"stars": 1 + dice.IntN(5)})
			switch dice.IntN(25) {
			case 0:
				b.Act(id, "cancel")
			case 1, 2:
				b.Act(id, "update", M{"serviceType": service()})
			case 3, 4, 5:
				b.Window(window, "call-next", M{"ticketId": id, "operatorId": "cy", "takeOver": true})
			case 6, 7, 8:
				b.Window(window, "finish", M{"ticketId": id})
			case 9:
				b.Window(window, "release", M{"reason": "Stuck"})
			}
		}
	}
	h.Advance(0)
	return ids
}

// stay is one stage, as its ticket's history tells it.
type stay struct {
	service, window, operator, outcome, state string
	wait, served                              int64
	stars                                     int64
}

// staysOf knows nothing of how reports are made: it follows the statuses and times that the API shows.
func staysOf(history []halltest.Value, stars int64) (stays []*stay) {
	now, status := &stay{}, ""
	var last, serviceFrom time.Time
	for _, record := range history {
		at, _ := time.Parse(time.RFC3339, record.Str("time"))
		if status == "WAITING" {
			now.wait += int64(at.Sub(last).Seconds())
		}
		kind, next := strings.TrimPrefix(record.Str("type"), "QUEUE_"), record.Str("status")
		switch kind {
		case "CALL":
			now.window, now.operator, serviceFrom = record.Str("windowNo"), record.Str("operatorId"), at
		case "SERVING":
			serviceFrom = at
		case "PARKED":
			now.served += int64(at.Sub(serviceFrom).Seconds())
		case "FINISHED", "STAGE_FINISHED", "TRANSFERRED":
			now.served += int64(at.Sub(serviceFrom).Seconds())
			now.state, now.outcome = "FINISHED", record.Str("outcome")
			stays, now = append(stays, now), &stay{}
		}
		// Staff who tidy away a missed ticket leave it missed.
		if status != "MISSED" || (next != "CANCELLED" && next != "EXPIRED") {
			now.state = next
			if next != "CALLING" && next != "SERVING" && next != "MISSED" && record.Str("windowNo") == "" || next == "WAITING" || next == "PARKED" {
				now.window, now.operator = "", ""
			}
		}
		now.service, status, last = record.Str("serviceType"), next, at
	}
	if status != "FINISHED" {
		if status == "CALLING" || status == "SERVING" {
			now.window, now.operator = "", ""
		}
		return append(stays, now)
	}
	for i, s := range stays {
		metAgain := slices.ContainsFunc(stays[i+1:], func(o *stay) bool { return o.service == s.service && o.window == s.window && o.operator == s.operator })
		if !metAgain {
			s.stars = stars
		}
	}
	return stays
}

func figuresOf(stays []*stay) string {
	states, sums := map[string]int64{}, stay{}
	var ratings int64
	for _, s := range stays {
		states[s.state]++
		if s.state == "FINISHED" {
			sums.wait, sums.served, sums.stars, ratings = sums.wait+s.wait, sums.served+s.served, sums.stars+s.stars, ratings+min(s.stars, 1)
		}
	}
	mean := func(seconds int64) int64 { return (seconds*1000/max(states["FINISHED"], 1) + 500) / 1000 }
	return fmt.Sprintf("%d %d %d %d %d %d %d %.1f", len(stays), states["FINISHED"], states["MISSED"], states["CANCELLED"], mean(sums.wait), mean(sums.served),
		ratings, float64((sums.stars*200+ratings)/max(2*ratings, 1))/100)
}

func TestStageFiguresAreThoseOfAnIndependentPassOverTheHistory(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			h, b := openSurgery(t, M{"rules": M{"askRating": true, "callTimeoutSeconds": 40, "maxRequeues": 1}})
			var stays []*stay
			met := map[string]bool{}
			for _, id := range randomDay(h, b, seed) {
				history := b.Get("/tickets/%d/history?limit=1000", id).OK().List("items")
				stays = append(stays, staysOf(history, b.Ticket(id).Int("rating.stars"))...)
				for _, record := range history {
					met[record.Str("type")] = true
				}
			}
			for _, kind := range strings.Fields("STAGE_FINISHED TRANSFERRED FINISHED MISSED TIMEOUT_MISSED REQUEUE PARKED HELD RESUMED UPDATED CANCELLED RATED") {
				if !met["QUEUE_"+kind] {
					t.Errorf("the day had no %s", kind)
				}
			}
			for _, groupBy := range []string{"service", "window", "operator", "outcome", "service,window,operator,outcome"} {
				key := func(s *stay) string {
					parts := map[string]string{"service": s.service, "window": s.window, "operator": s.operator, "outcome": s.outcome}
					maps.DeleteFunc(parts, func(name, _ string) bool { return !strings.Contains(groupBy, name) })
					return fmt.Sprint(parts)
				}
				groups := map[string][]*stay{}
				for _, s := range stays {
					groups[key(s)] = append(groups[key(s)], s)
				}
				for _, row := range b.Get("/reports?branchId=%d&count=stages&groupBy=%s", b.ID, groupBy).OK().List("items") {
					k := key(&stay{service: row.Str("serviceType"), window: row.Str("windowNo"), operator: row.Str("operatorId"), outcome: row.Str("outcome")})
					var stars float64
					_, _ = fmt.Sscan(cmp.Or(row.At("avgStars").String(), "0"), &stars)
					got := fmt.Sprintf("%d %d %d %d %d %d %d %.1f", row.Int("issued"), row.Int("finished"), row.Int("missed"), row.Int("cancelled"),
						row.Int("avgWaitSeconds"), row.Int("avgServiceSeconds"), row.Int("ratings"), stars)
					if want := figuresOf(groups[k]); got != want {
						t.Errorf("%s: the report has %s, and the history %s", k, got, want)
					}
					delete(groups, k)
				}
				if len(groups) > 0 {
					t.Errorf("the report lacks %v", slices.Collect(maps.Keys(groups)))
				}
			}
			b.Send("/reports/rebuild").OK().Has(M{"mended": 0})
			t.Logf("%d stages", len(stays))
		})
	}
}

package hall_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/report"
	"github.com/usher/usher/pkg/visits"
	"github.com/usher/usher/pkg/wire"
)

// backRoom works on a test hall's table with a clock of its own, and holds its events back until the test delivers them.
type backRoom struct {
	*hall.Hall
	t     *testing.T
	admin *hall.Request
	at    wire.BranchRef
	nowMs atomic.Int64

	mu   sync.Mutex
	held []hall.Message
}

func newBackRoom(t *testing.T, h *halltest.Hall, b halltest.Branch) *backRoom {
	r := &backRoom{t: t, admin: &hall.Request{Bearer: h.Key}, at: wire.BranchRef{BranchID: b.ID}}
	r.nowMs.Store(h.Now().UnixMilli())
	r.Hall = hall.New(hall.Parts{Table: h.Table, Queue: r, Now: func() time.Time { return time.UnixMilli(r.nowMs.Load()) }})
	return r
}

func (r *backRoom) Send(_ context.Context, messages []hall.Message) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, m := range messages {
		if m.Lane == hall.LaneEvents {
			r.held = append(r.held, m)
		}
	}
	return nil
}

// deliver gives the dispatcher every event twice, shuffled, in batches of any size.
func (r *backRoom) deliver(random *rand.Rand) {
	messages := slices.Concat(r.held, r.held)
	r.held = nil
	random.Shuffle(len(messages), func(i, j int) { messages[i], messages[j] = messages[j], messages[i] })
	for len(messages) > 0 {
		n := min(1+random.IntN(40), len(messages))
		r.must(nil, r.Dispatch(r.t.Context(), messages[:n]))
		messages = messages[n:]
	}
}

func (r *backRoom) must(_ any, err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *backRoom) take(serviceType string) int64 {
	r.t.Helper()
	ticket, err := r.Take(r.t.Context(), r.admin, &wire.Take{BranchRef: r.at, ServiceType: serviceType})
	r.must(nil, err)
	return ticket.TicketID
}

func (r *backRoom) window(id int, operator string) (at wire.AtWindow) {
	at.BranchID, at.WindowID, at.OperatorID, at.TakeOver = r.at.BranchID, int64(id), operator, true
	return at
}

func (r *backRoom) rows(days report.Days, groupBy ...string) (rows []wire.ReportRow) {
	r.t.Helper()
	query := &wire.ReportQuery{BranchID: r.at.BranchID, GroupBy: groupBy, Extract: wire.Extract{From: days.From, To: days.To}}
	for {
		page, err := r.Report(r.t.Context(), r.admin, query)
		r.must(nil, err)
		if rows = append(rows, page.Items...); page.Cursor == nil {
			return rows
		}
		query.Cursor = *page.Cursor
	}
}

const replayTargetSeconds = 60

func replayService(v visits.Visit) string { return []string{"GENERAL", "VIP"}[min(v.Priority, 1)] }

func replayOperator(v visits.Visit) string { return fmt.Sprint("agent ", v.Window%5) }

// replay has each visit happen at its own moment.
func (r *backRoom) replay(week []visits.Visit) {
	type moment struct {
		at time.Time
		do func()
	}
	var moments []moment
	ctx := r.t.Context()
	for _, v := range week {
		midnight, err := time.Parse(time.RFC3339, v.Day+"T00:00:00+08:00")
		r.must(nil, err)
		var id int64
		at, window := midnight.Add(v.Arrive), r.window(v.Window, replayOperator(v))
		moments = append(moments, moment{at, func() { id = r.take(replayService(v)) }})
		if !v.Served {
			moments = append(moments, moment{at.Add(v.Wait), func() {
				r.must(r.Cancel(ctx, r.admin, &wire.HolderAction{TicketRef: wire.TicketRef{TicketID: id}}))
			}})
			continue
		}
		moments = append(moments,
			moment{at.Add(v.Wait), func() { r.must(r.CallNext(ctx, r.admin, &wire.CallNext{AtWindow: window, TicketID: id})) }},
			moment{at.Add(v.Wait + v.Service), func() { r.must(r.Finish(ctx, r.admin, &wire.WindowAction{AtWindow: window, TicketID: id})) }},
		)
	}
	slices.SortStableFunc(moments, func(a, b moment) int { return a.at.Compare(b.at) })
	for _, m := range moments {
		r.nowMs.Store(m.at.UnixMilli())
		m.do()
	}
}

// plainPass works the figures out from the visits alone, with nothing of package report's.
func plainPass(group []visits.Visit) (f report.Figures) {
	var waits []float64
	var waited, served, within float64
	for _, v := range group {
		if f.Issued++; !v.Served {
			f.Cancelled++
			continue
		}
		f.Finished++
		waits, waited, served = append(waits, v.Wait.Seconds()), waited+v.Wait.Seconds(), served+v.Service.Seconds()
		if v.Wait.Seconds() <= replayTargetSeconds {
			within++
		}
	}
	if n := float64(len(waits)); n > 0 {
		slices.Sort(waits)
		f.AvgWaitSeconds, f.AvgServiceSeconds, f.AvgHandleSeconds = int64(math.Round(waited/n)), int64(math.Round(served/n)), int64(math.Round(served/n))
		f.MedianWaitSeconds, f.P90WaitSeconds = int64(waits[int(math.Ceil(n/2))-1]), int64(waits[int(math.Ceil(n*9/10))-1])
		f.WithinTargetRate = math.Round(within*10_000/n) / 10_000
	}
	return f
}

// replayMatches checks every mix of the five groupings.
func replayMatches(t *testing.T, week []visits.Visit) {
	t.Parallel()
	numbers := map[int]bool{}
	var windows []M
	for _, v := range week {
		if v.Served && !numbers[v.Window] {
			numbers[v.Window] = true
			windows = append(windows, M{"windowId": v.Window, "serviceTypes": []string{"GENERAL", "VIP"}, "slots": 4})
		}
	}
	h := halltest.Start(t)
	r := newBackRoom(t, h, h.NewBranch(M{"windows": windows, "targetWaitSeconds": replayTargetSeconds}))
	r.replay(week)
	events := len(r.held)
	r.deliver(rand.New(rand.NewPCG(7, 7)))

	days, names := report.Days{From: week[0].Day, To: week[len(week)-1].Day}, []string{"day", "hour", "service", "window", "operator"}
	rows, worst := 0, 0.0
	for mix := range 1 << len(names) {
		pick := func(keys ...any) (picked []string) {
			for i, key := range keys {
				if mix>>i&1 == 1 {
					picked = append(picked, fmt.Sprint(key))
				}
			}
			return picked
		}
		groups := map[string][]visits.Visit{}
		for _, v := range week {
			operator := map[bool]string{true: replayOperator(v)}[v.Served]
			key := fmt.Sprintf("%q", pick(v.Day, int(v.Arrive.Hours()), replayService(v), v.Window, operator))
			groups[key] = append(groups[key], v)
		}
		for _, row := range r.rows(days, pick(names[0], names[1], names[2], names[3], names[4])...) {
			key := fmt.Sprintf("%q", pick(row.Day, *cmp.Or(row.Hour, new(-1)), row.ServiceType, row.WindowID, row.OperatorID))
			got, want := row.Figures, plainPass(groups[key])
			for read, exact := range map[*int64]int64{&got.MedianWaitSeconds: want.MedianWaitSeconds, &got.P90WaitSeconds: want.P90WaitSeconds} {
				if miss := math.Abs(float64(*read-exact)) / max(float64(exact), 1); miss <= 0.025 {
					*read, worst = exact, max(worst, miss)
				}
			}
			if rows++; got != want {
				t.Fatalf("row %s is\n%+v, want\n%+v", key, got, want)
			}
			delete(groups, key)
		}
		for key := range groups {
			t.Fatalf("there is no row %s", key)
		}
	}
	t.Logf("%d visits, %d events, %d rows; the worst percentile is off by %.1f%%", len(week), events, rows, worst*100)
	for _, day := range days.All() {
		rebuilt, err := r.RebuildReport(t.Context(), r.admin, &wire.Rebuild{BranchRef: r.at, Day: day})
		if err != nil || rebuilt.Mended != 0 {
			t.Fatalf("the history of %s gives other figures: %+v, %v", day, rebuilt, err)
		}
	}
}

func TestAMadeUpWeekDeliveredTwiceAndShuffledGivesItsFigures(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	seconds := func(mean float64) time.Duration { return time.Duration(random.ExpFloat64()*mean) * time.Second }
	var week []visits.Visit
	for _, day := range []string{"2030-03-04", "2030-03-05", "2030-03-06", "2030-03-08", "2030-03-09", "2030-03-10"} {
		// The evening's visits end after midnight.
		for at := 20 * time.Hour; at < 24*time.Hour; at += seconds(240) {
			v := visits.Visit{Day: day, Arrive: at, Priority: random.IntN(2), Wait: seconds(150), Served: random.IntN(6) > 0}
			if v.Served {
				v.Service, v.Window = seconds(200), 1+random.IntN(7)
			}
			week = append(week, v)
		}
	}
	replayMatches(t, week)
}

var bankDays = flag.Int("bank-days", 1, "how many of the bank's days to replay; CI replays a week")

// The visits are the "Anonymous Bank" call-centre data, organised by Ilan Guedj and Avi Mandelbaum at the Technion.
func TestDaysAtTheBankDeliveredTwiceAndShuffledGiveTheirFigures(t *testing.T) {
	path := os.Getenv("USHER_BANK_VISITS")
	if path == "" {
		t.Skip("USHER_BANK_VISITS does not name the file of the bank's visits")
	}
	all, err := visits.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	replayMatches(t, slices.Concat(visits.Days(all)[:*bankDays]...))
}

// wander makes random moves of every kind. Most are refused, which changes nothing.
func (r *backRoom) wander(random *rand.Rand, moves int) {
	ctx, ids := r.t.Context(), []int64{r.take("GENERAL")}
	for range moves {
		r.nowMs.Add(random.Int64N(20_000))
		ticket := wire.TicketRef{TicketID: ids[max(len(ids)-1-random.IntN(6), 0)]}
		at := wire.WindowAction{AtWindow: r.window(1+random.IntN(2), fmt.Sprint("clerk", random.IntN(2)))}
		for _, move := range []func() (*wire.Ticket, error){
			func() (*wire.Ticket, error) { ids = append(ids, r.take("GENERAL")); return nil, nil },
			func() (*wire.Ticket, error) { return r.CallNext(ctx, r.admin, &wire.CallNext{AtWindow: at.AtWindow}) },
			func() (*wire.Ticket, error) {
				return r.CallNext(ctx, r.admin, &wire.CallNext{AtWindow: at.AtWindow, TicketID: ticket.TicketID})
			},
			func() (*wire.Ticket, error) { return r.StartService(ctx, r.admin, &at) },
			func() (*wire.Ticket, error) { return r.Finish(ctx, r.admin, &at) },
			func() (*wire.Ticket, error) { return r.Miss(ctx, r.admin, &at) },
			func() (*wire.Ticket, error) { return r.Park(ctx, r.admin, &at) },
			func() (*wire.Ticket, error) {
				return r.Transfer(ctx, r.admin, &wire.Transfer{WindowAction: at, ServiceType: "VIP"})
			},
			func() (*wire.Ticket, error) { return r.Release(ctx, r.admin, &wire.Release{WindowAction: at}) },
			func() (*wire.Ticket, error) { return r.Requeue(ctx, r.admin, &wire.HolderAction{TicketRef: ticket}) },
			func() (*wire.Ticket, error) { return r.Cancel(ctx, r.admin, &wire.HolderAction{TicketRef: ticket}) },
		} {
			if random.IntN(4) == 0 {
				_, _ = move()
			}
		}
	}
}

func TestAnyOrderOfAnyStepsGivesTheSameFigures(t *testing.T) {
	t.Parallel()
	both := []string{"GENERAL", "VIP"}
	var answers []string
	for _, shuffled := range []bool{false, true} {
		h := halltest.Start(t)
		b := h.NewBranch(M{"windows": []M{{"windowId": 1, "serviceTypes": both}, {"windowId": 2, "serviceTypes": both}}})
		r := newBackRoom(t, h, b)
		r.wander(rand.New(rand.NewPCG(9, 9)), 400)
		if shuffled {
			r.deliver(rand.New(rand.NewPCG(1, 2)))
		} else {
			r.must(nil, r.Dispatch(t.Context(), r.held))
		}
		answers = append(answers, string(b.Get("/reports?branchId=%d&groupBy=hour,service,window,operator", b.ID).OK().Body))

		count := func(status string) int {
			return len(b.Get("/tickets?branchId=%d&day=2030-03-04&status=%s&limit=1000", b.ID, status).OK().List("items"))
		}
		total := figures(b, "").At("items.0")
		total.Has(M{"issued": count(""), "finished": count("FINISHED"), "open": count("WAITING") + count("PARKED") + count("CALLING") + count("SERVING")})
		same(t, total.Int("missed")+total.Int("cancelled"), int64(count("MISSED")+count("CANCELLED")))
		same(t, min(total.Int("finished"), total.Int("missed"), total.Int("cancelled"), total.Int("transferred")) > 3, true)
	}
	same(t, answers[1], answers[0])
}

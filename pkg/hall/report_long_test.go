package hall_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/local"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/report"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/table/tabletest"
)

var lastYear = report.Days{From: "2029-03-04", To: "2030-03-03"}

// fillDays has each window finish one ticket of each of three services in each hour. Each day the clerks move on a window.
func fillDays(tb testing.TB, h *halltest.Hall, branchID int64, days []string, windows, hours int) {
	random := rand.New(rand.NewPCG(4, 4))
	for n, date := range days {
		day := report.Rollups{}
		for i := range windows * hours * 3 {
			e := queue.Event{TicketID: 1, Day: date, Hour: 9 + i/3%hours, Service: []string{"GENERAL", "VIP", "REPAIR"}[i%3], Status: queue.Waiting}
			day.Count(&e, 0)
			window := i / 3 / hours
			e.Call = &queue.Call{WindowID: int64(1 + window), OperatorID: fmt.Sprint("clerk-", (window+n)%windows), CallMs: int64(random.ExpFloat64() * 600_000)}
			e.From, e.Status, e.AtMs, e.TargetSeconds = queue.Calling, queue.Finished, e.Call.CallMs+random.Int64N(600_000), 600
			day.Count(&e, 0)
		}
		for rollups := range slices.Chunk(day.InOrder(), table.MaxWrites) {
			tx := store.New(h.Table).Begin(tb.Context(), 0)
			for _, r := range rollups {
				tx.Put(store.RollupKey(branchID, r.Cell), r, 0)
			}
			if err := tx.Commit(); err != nil {
				tb.Fatal(err)
			}
		}
	}
}

func TestAYearOfTenWindowsIsReported(t *testing.T) {
	t.Parallel()
	slow := &slowRollups{}
	h := halltest.Start(t, slow.option)
	b := h.NewBranch(nil)
	fillDays(t, h, b.ID, lastYear.All(), 10, 9)
	// The hall's clock must move, as a real one does, or a request would take on more than a busy machine can do in time.
	slow.lag.Store(int64(time.Second))
	rows := inPages(h.Caller, "/reports?from=2029-03-04&to=2030-03-03&groupBy=window", 1000)
	same(t, strings.Count(rows, fmt.Sprintf(`"finished":%d,`, 365*9*3)), 10)
}

// slowRollups moves the hall's clock by lag for each read of roll-ups, and counts them.
type slowRollups struct {
	table.Table
	h          *halltest.Hall
	lag, items atomic.Int64
}

func (s *slowRollups) option(t testing.TB, h *halltest.Hall, config *local.Config) {
	s.h, s.Table = h, config.Parts.Table
	if s.Table == nil {
		s.Table = tabletest.Bolt(t)
	}
	config.Parts.Table = s
}

func (s *slowRollups) Query(ctx context.Context, r table.Range) ([]table.Item, error) {
	items, err := s.Table.Query(ctx, r)
	if isRollup(r.PK) {
		s.h.Tick(time.Duration(s.lag.Load()))
		s.items.Add(int64(len(items)))
	}
	return items, err
}

func TestAReportThatRunsOutOfTimeGivesTheSameRowsInMorePages(t *testing.T) {
	t.Parallel()
	slow := &slowRollups{}
	h := halltest.Start(t, slow.option)
	north, south := h.NewBranch(nil), h.NewBranch(nil)
	fillDays(t, h, north.ID, lastYear.All()[363:], 40, 9)
	fillDays(t, h, south.ID, lastYear.All()[:1], 40, 9)
	for _, query := range []string{
		"from=2029-03-04&groupBy=window", "from=2029-03-04&groupBy=operator", "from=2029-03-04&groupBy=branch,service",
		"from=2029-03-04&groupBy=operator,hour&serviceType=vip", "from=2030-03-01&groupBy=day,window", "from=2030-03-01&groupBy=day,operator",
	} {
		path := "/reports?to=2030-03-03&" + query
		slow.lag.Store(0)
		slow.items.Store(0)
		whole, once := inPages(h.Caller, path, 5000), slow.items.Swap(0)
		slow.lag.Store(int64(5 * time.Second))
		same(t, h.Get("%s&limit=5000", path).OK().Str("cursor") != "", true)
		slow.items.Store(0)
		same(t, inPages(h.Caller, path, 25), whole)
		// Only a report by day goes back, to the day at which a page was full.
		if read := slow.items.Load(); read != once && !strings.Contains(query, "day") {
			t.Errorf("%s read %d roll-ups in pages, and %d at once", query, read, once)
		}
	}
}

func TestASubtotalServesItsOwnReportOnlyAndCanBeDoneWithout(t *testing.T) {
	t.Parallel()
	slow := &slowRollups{}
	h := halltest.Start(t, halltest.OnDynamo, slow.option)
	north, south := h.NewBranch(nil), h.NewBranch(nil)
	fillDays(t, h, north.ID, []string{"2029-03-04", "2030-03-02"}, 2, 1)
	const year = "from=2029-03-04&to=2030-03-03&groupBy=window"
	slow.lag.Store(int64(time.Second))
	first := figures(north, year+"&format=csv")
	same(t, strings.Count(string(first.Body), "\n"), 1)
	slow.lag.Store(0)
	rest := year + "&cursor=" + first.Header.Get("X-Cursor")
	for range 2 {
		columnsAre(figures(north, rest).Value, "windowId finished", "1 6", "2 6")
	}
	columnsAre(figures(south.Staffed("manager"), rest).Value, "windowId finished", "- 0")
	columnsAre(figures(north, rest+"&serviceType=VIP").Value, "windowId finished", "1 2", "2 2")
	h.Advance(2 * time.Hour)
	columnsAre(figures(north, rest).Value, "windowId finished", "1 6", "2 6")
}

func TestAForgottenServiceIsStillReportedAndListed(t *testing.T) {
	h, b := open(t, nil)
	b.Take("REPAIR").OK()
	b.Window(4, "call-next").OK()
	h.Advance(time.Minute)
	b.Window(4, "finish").OK()
	without := M{"services": []M{{"serviceType": "GENERAL", "prefix": "A"}}, "windows": []M{{"windowId": 1, "serviceTypes": []string{"GENERAL"}}}}
	b.Describe(without).OK()
	h.Advance(3 * 24 * time.Hour)
	b.Describe(without).OK()
	b.Take("REPAIR").Refused(404, "SERVICE_NOT_FOUND")

	columnsAre(figures(b, "from=2030-03-04&serviceType=repair&groupBy=service").Value, "serviceName finished", "REPAIR 1")
	columnsAre(figures(b, "serviceType=REPAIR").Value, "issued", "0")
	columnsAre(b.Get("/reports/staffing?branchId=%d&serviceType=REPAIR", b.ID).OK().Value, "weekday hour avgHandleSeconds", "1 9 60")
	columnsAre(callRecords(b, "day=2030-03-04"), "serviceType outcome", "REPAIR finished")
	columnsAre(b.Get("/tickets?branchId=%d&serviceType=REPAIR&day=2030-03-04", b.ID).OK().Value, "ticketNo status", "R001 FINISHED")
	b.LineIs("REPAIR", "")
	for _, path := range []string{"/reports", "/reports/staffing", "/tickets"} {
		b.Get("%s?branchId=%d&serviceType=PAIR", path, b.ID).Refused(404, "SERVICE_NOT_FOUND")
	}

	// Behind this many newer roll-ups, a slip cannot be told from a forgotten service.
	fillDays(t, h, b.ID, report.Days{From: "2030-04-01", To: "2030-05-20"}.All(), 1, 14)
	columnsAre(figures(b, "serviceType=PAIR").Value, "issued", "0")
}

func TestTheDoctorsBranchIsInNoListOrReportAcrossBranches(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	check := M{
		"name": "usher doctor", "timeZone": "America/New_York", "services": []M{{"serviceType": "CHECK", "prefix": "D"}},
		"windows": []M{{"windowId": 1, "serviceTypes": []string{"CHECK"}}},
	}
	for _, id := range []int64{1, 3, 4, 5, 999999999} {
		b := halltest.Branch{Caller: h.Caller, ID: id}
		b.Describe(check).OK()
		b.Take("CHECK").OK()
	}
	halltest.Branch{Caller: h.Caller, ID: 2}.Describe(nil).OK()
	namesake := halltest.Branch{Caller: h.Caller, ID: 6}
	namesake.Describe(M{"name": "usher doctor"}).OK()
	namesake.Take("VIP").OK()
	h.Advance(0)

	first := h.Get("/branches?limit=1").OK()
	columnsAre(first.Value, "branchId", "2")
	h.Get("/branches?limit=1&cursor=%s", first.Str("cursor")).OK().Has(M{"items.0.branchId": 6, "cursor": nil})
	h.Get("/branches?limit=2").OK().Has(M{"items.1.branchId": 6, "cursor": nil})
	// In New York, where the doctor's would be the first branch, it is still yesterday.
	columnsAre(h.Get("/reports?groupBy=branch,day").OK().Value, "branchId day issued", "2 2030-03-04 0", "6 2030-03-04 1")
	columnsAre(h.Get("/reports?from=2030-03-03&groupBy=service").OK().Value, "serviceType issued", "GENERAL 0", "REPAIR 0", "VIP 1")
	h.Get("/branches/999999999").OK()
	columnsAre(h.Get("/reports?branchId=999999999").OK().Value, "issued", "1")
}

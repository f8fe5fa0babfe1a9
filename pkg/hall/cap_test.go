package hall_test

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/local"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/table/tabletest"
)

func cappedAt(n int, rules M) M {
	return M{"services": []M{{"serviceType": "GENERAL", "prefix": "A", "dailyCap": n}}, "windows": nil, "rules": rules}
}

// burnNumbers leaves the counter as takes do that die between their draw and their commit.
func burnNumbers(h *halltest.Hall, b halltest.Branch, n int) {
	tx := store.New(h.Table).Begin(h.T.Context(), h.Now().UnixMilli())
	for range n {
		if _, err := tx.DrawNumber(b.ID, "2030-03-04", "A", 0, false); err != nil {
			h.T.Fatal(err)
		}
	}
}

// fixSecret replaces a branch's random secret. Addresses are told apart by a short hash of it,
// and under some secrets two of 200 count as one.
func fixSecret(h *halltest.Hall, b halltest.Branch) {
	tx := store.New(h.Table).Begin(h.T.Context(), h.Now().UnixMilli())
	branch := must(tx.Branch(b.ID))
	branch.Secret = "fixed"
	tx.SaveBranch(branch)
	if err := tx.Commit(); err != nil {
		h.T.Fatal(err)
	}
}

func takeAtOnce(b halltest.Branch, n int) string {
	return fmt.Sprint(atOnce(n, func(int) *halltest.Answer { return b.Take("GENERAL") }))
}

func TestTwoHundredPhonesGetTwoHundredTickets(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t, behindAProxy)
	for addresses, rules := range map[int]M{200: nil, 1: {"anonymousTakesPerMinute": 1000, "maxAnonymousLive": 1000}} {
		b := h.NewBranch(cappedAt(200, rules))
		fixSecret(h, b)
		for wave := range 2 {
			counts := atOnce(100, func(i int) *halltest.Answer { return phoneAt(b, (100*wave+i)%addresses).Take("GENERAL") })
			same(t, fmt.Sprint(counts), "map[:100]")
		}
		b.Take("GENERAL").Refused(409, "DAILY_CAP_REACHED", "200 tickets")
	}
}

func TestTheLastQuarterOfACapGivesAnAddressOneTicketAtMost(t *testing.T) {
	t.Parallel()
	b := halltest.Start(t, behindAProxy).NewBranch(cappedAt(12, nil))
	phoneAt(b, 1).TakeMany("GENERAL", 9)
	phoneAt(b, 1).Take("GENERAL").Refused(409, "DAILY_CAP_REACHED", "kiosk")
	same(t, takeAtOnce(phoneAt(b, 2), 5), "map[:1 DAILY_CAP_REACHED:4]")
	same(t, takeAtOnce(b, 5), "map[:2 DAILY_CAP_REACHED:3]")
	phoneAt(b, 3).Take("GENERAL").Refused(409, "DAILY_CAP_REACHED", "12 tickets")
}

func TestACapCountsTicketsWheneverItIsSet(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		// Tickets taken without a cap are stored as release 1 stored all of them.
		b := h.NewBranch(cappedAt(0, nil))
		b.TakeMany("GENERAL", 2)
		burnNumbers(h, b, 3)
		b.TakeMany("GENERAL", 2)
		for _, step := range []struct {
			dailyCap int
			want     string
		}{
			{6, "map[:2 DAILY_CAP_REACHED:6]"}, {13, "map[:7 DAILY_CAP_REACHED:1]"},
			{10, "map[DAILY_CAP_REACHED:8]"}, {14, "map[:1 DAILY_CAP_REACHED:7]"},
		} {
			b.Describe(cappedAt(step.dailyCap, nil)).OK()
			b.Board().Has(M{"services.0.taking": step.dailyCap != 10})
			same(t, takeAtOnce(b, 8), step.want)
			b.Board().Has(M{"services.0.taking": false})
		}
	})
}

func TestTheBoardShowsAServiceAtItsCap(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	b := h.NewBranch(cappedAt(2, nil))
	b.Take("GENERAL").OK()
	b.Board().Has(M{"services.0.taking": true})
	b.Take("GENERAL").OK()
	full := M{"taking": false, "refusal": "DAILY_CAP_REACHED", "resumesAt": "2030-03-05T00:00:00+08:00"}
	b.Board().At("services.0").Has(full)
	b.Send("/lines/resume").OK().At("items.0").Has(full)
	h.Advance(15 * time.Hour)
	b.Board().Has(M{"services.0.taking": true, "services.0.resumesAt": nil})
}

// failingTakes is a table that, while down is set, commits no ticket.
type failingTakes struct {
	table.Table
	down atomic.Bool
}

func (f *failingTakes) Commit(ctx context.Context, writes []table.Write) error {
	if f.down.Load() && slices.ContainsFunc(writes, func(w table.Write) bool { return w.Item.SK == "TICKET" }) {
		return context.DeadlineExceeded
	}
	return f.Table.Commit(ctx, writes)
}

func TestRetriesUseUpNeitherACapNorACustomersTakes(t *testing.T) {
	t.Parallel()
	failing := &failingTakes{Table: tabletest.Bolt(t)}
	h := halltest.Start(t, func(_ testing.TB, _ *halltest.Hall, config *local.Config) { config.Parts.Table = failing })
	b := h.NewBranch(cappedAt(7, nil))
	customer := b.By(b.Mint(M{"role": "customer", "userId": "u1"}))
	failing.down.Store(true)
	for range 6 {
		same(t, once(customer, 0).Take("GENERAL").Status, 503)
	}
	failing.down.Store(false)
	for i := range 5 {
		b.Act(once(customer, i).Take("GENERAL").OK().ID(), "cancel").OK()
	}
	customer.Take("GENERAL").Refused(409, "DAILY_CAP_REACHED", "one customer")
	same(t, takeAtOnce(b, 4), "map[:2 DAILY_CAP_REACHED:2]")
}

func TestANewPrefixDoesNotOpenACapAgain(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	prefixed := func(general, vip string) M {
		return M{"windows": nil, "services": []M{
			{"serviceType": "GENERAL", "prefix": general, "dailyCap": 5}, {"serviceType": "VIP", "prefix": vip, "dailyCap": 5},
		}}
	}
	b := h.NewBranch(prefixed("A", "V"))
	b.TakeMany("GENERAL", 3)
	b.TakeMany("VIP", 1)

	b.Describe(prefixed("V", "A")).OK()
	b.Take("GENERAL").OK().Has(M{"ticketNo": "V002"})
	same(t, takeAtOnce(b, 4), "map[:1 DAILY_CAP_REACHED:3]")
	b.TakeMany("VIP", 4)
	b.Take("VIP").Refused(409, "DAILY_CAP_REACHED", "5 tickets")

	b.Describe(prefixed("B", "A")).OK()
	b.Take("GENERAL").Refused(409, "DAILY_CAP_REACHED", "5 tickets")
	b.Board().Has(M{"services.0.taking": false, "services.0.refusal": "DAILY_CAP_REACHED"})

	h.Advance(24 * time.Hour)
	same(t, takeAtOnce(b, 6), "map[:5 DAILY_CAP_REACHED:1]")
}

package hall_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/local"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/store/storetest"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/table/tabletest"
	"github.com/usher/usher/pkg/wire"
)

// awayReads counts the reads of the lines' away parts.
type awayReads struct {
	table.Table
	n atomic.Int64
}

func (a *awayReads) note(r table.Range) {
	if strings.Contains(r.PK, "#AWAY#") {
		a.n.Add(1)
	}
}

func (a *awayReads) Query(ctx context.Context, r table.Range) ([]table.Item, error) {
	a.note(r)
	return a.Table.Query(ctx, r)
}

func (a *awayReads) Count(ctx context.Context, r table.Range) (int, error) {
	a.note(r)
	return a.Table.Count(ctx, r)
}

// releaseOneTable commits as release 1 does. With folds set, its events are gone at once, as if its dispatcher had had them.
type releaseOneTable struct {
	table.Table
	folds bool
}

func (r releaseOneTable) Commit(ctx context.Context, writes []table.Write) error {
	writes, _ = storetest.AsReleaseOne(writes)
	return r.Table.Commit(ctx, slices.DeleteFunc(writes, func(w table.Write) bool {
		return r.folds && strings.Contains(string(w.Item.Data), `"kind":"event"`)
	}))
}

var mustCheckIn = M{"rules": M{"requireCheckIn": true}}

func TestThoseWhoCanBeCalledShowBehindTheAbsent(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		b := h.NewBranch(mustCheckIn)
		absent := b.By(b.As("")).TakeMany("GENERAL", 60)
		b.Take("GENERAL").OK().Has(M{"ticketNo": "A061", "ahead": 60, "callableAhead": 0})
		second := b.Take("GENERAL").OK().ID()
		h.Advance(time.Second)

		alone := h.NewBranch(nil)
		alone.Take("GENERAL").OK()
		withoutThem := alone.Take("GENERAL").OK().Has(M{"ahead": 1, "callableAhead": 1}).At("estimate").Raw
		b.Ticket(second).Has(M{"ahead": 61, "callableAhead": 1, "waitingCount": 62, "estimate": withoutThem})
		b.Board().At("services.0").Has(M{"next": []string{"A061", "A062"}, "waitingCount": 62, "estimate": alone.Board().At("services.0.estimate").Raw})

		b.Act(absent[29], "check-in").OK().Has(M{"ahead": 29, "callableAhead": 0})
		b.Ticket(second).Has(M{"ahead": 61, "callableAhead": 2})
		b.Act(absent[0], "move", M{"beforeTicketId": second, "reason": "Late"}).OK().Has(M{"ahead": 60, "callableAhead": 2})

		list := func(query string) string {
			var rows []string
			for cursor := ""; ; {
				page := b.Get("/tickets?branchId=%d&status=WAITING&%s&cursor=%s", b.ID, query, cursor).OK()
				for _, item := range page.List("items") {
					rows = append(rows, fmt.Sprint(item.Str("ticketNo"), ":", item.Int("ahead"), ":", item.Int("callableAhead")))
				}
				if cursor = page.Str("cursor"); cursor == "" {
					return strings.Join(rows[max(len(rows)-4, 0):], " ")
				}
			}
		}
		same(t, list("callable=true&limit=2"), "A030:28:0 A061:59:1 A062:61:2")
		same(t, list("limit=25"), "A060:58:1 A061:59:1 A001:60:2 A062:61:2")
		same(t, serve(b, 1, 3), "A030 A061 A062")
		b.Window(1, "call-next").Refused(409, "QUEUE_EMPTY")

		// The absent stay in line when the rule is lifted, and are cleared with it.
		b.Describe(nil).OK()
		b.Board().Has(M{"services.0.waitingCount": 59})
		b.Send("/lines/clear", M{"serviceType": "GENERAL"}).OK()
		h.Advance(5 * time.Second)
		b.LineIs("GENERAL", "")
	})
}

func TestALineIsRightWhateverReleaseOneDoesToIt(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		for _, folds := range []bool{false, true} {
			b := h.NewBranch(mustCheckIn)
			absent := b.By(b.As("")).TakeMany("GENERAL", 25)
			h.Server.Settle()

			old, admin := hall.New(hall.Parts{Table: releaseOneTable{h.Table, folds}, Now: h.Now}), &hall.Request{Bearer: h.Key}
			id := func(ticket *wire.Ticket, err error) int64 {
				same(t, err, nil)
				return ticket.TicketID
			}
			take := &wire.Take{BranchRef: wire.BranchRef{BranchID: b.ID}, ServiceType: "GENERAL"}
			late := id(old.Take(t.Context(), &hall.Request{}, take))
			id(old.Take(t.Context(), &hall.Request{}, take))
			last := id(old.Take(t.Context(), admin, take))
			id(old.Cancel(t.Context(), admin, &wire.HolderAction{TicketRef: wire.TicketRef{TicketID: absent[0]}}))
			id(old.Move(t.Context(), admin, &wire.Move{TicketRef: wire.TicketRef{TicketID: absent[1]}, BeforeTicketID: last}))
			id(old.CheckIn(t.Context(), admin, &wire.HolderAction{TicketRef: wire.TicketRef{TicketID: absent[22]}}))
			if folds {
				tx := store.New(h.Table).Begin(t.Context(), 0)
				state, _ := tx.StateToChange(b.ID)
				state.Stamps["GENERAL"] = "RELEASEONE"
				tx.SaveState(b.ID, state)
				same(t, tx.Commit(), nil)
			}

			// The order is right before anything is tidied.
			same(t, serve(b, 1, 1), "A023")
			h.Advance(time.Minute)
			b.Act(late, "check-in").OK()
			b.Ticket(last).Has(M{"ahead": 25, "callableAhead": 1, "waitingCount": 26})
			same(t, strings.Count(b.Line("GENERAL"), "A"), 26)
			same(t, serve(b, 1, 2), "A026 A028")
		}
	})
}

// Until the line is tidied, each ticket that release 1 has checked in is counted twice.
func TestNoticesComeOnTimeAfterALineIsTidied(t *testing.T) {
	h, _ := startWithProviders(t)
	b := h.NewBranch(mustCheckIn)
	in := newInbox(h, b, "app", "notice")
	absent, last := b.By(b.As("")).TakeMany("GENERAL", 25), b.Take("GENERAL").OK().ID()
	h.Server.Settle()
	old := hall.New(hall.Parts{Table: releaseOneTable{h.Table, false}, Now: h.Now})
	for _, id := range absent[:14] {
		_, err := old.CheckIn(t.Context(), &hall.Request{Bearer: h.Key}, &wire.HolderAction{TicketRef: wire.TicketRef{TicketID: id}})
		same(t, err, nil)
	}
	b.Act(last, "subscribe", byWebhook).OK()
	in.got("taken")
	h.Advance(time.Minute)
	in.take()
	serveCalmly(h, b, 6)
	in.got("20")
}

func TestABranchWithoutCheckInReadsNoAwayPart(t *testing.T) {
	t.Parallel()
	reads := &awayReads{Table: tabletest.Bolt(t)}
	h := halltest.Start(t, func(_ testing.TB, _ *halltest.Hall, config *local.Config) { config.Parts.Table = reads })
	b := h.NewBranch(nil)
	b.Ticket(b.By(b.As("")).TakeMany("GENERAL", 25)[24]).Has(M{"callableAhead": 24})
	serve(b, 1, 1)
	b.Board()
	b.Line("GENERAL")
	h.Server.Settle()
	same(t, reads.n.Load(), 0)
}

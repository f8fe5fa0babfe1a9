package hall_test

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/invariant"
	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/table/bolt"
)

// heldMessages is a queue that delivers nothing, so that a commit can be seen before its follow-up work.
type heldMessages []hall.Message

func (held *heldMessages) Send(_ context.Context, messages []hall.Message) error {
	*held = append(*held, messages...)
	return nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestOneCommitCarriesSeveralSteps(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t, halltest.WithRedis)
	b := h.NewBranch(M{"rules": M{"expireAfterSeconds": 600}})
	ids := b.TakeMany("GENERAL", 2)
	h.Advance(time.Minute)

	log := slog.New(slog.DiscardHandler)
	records, sets, held := store.New(h.Table), h.Redis.Sets(log), &heldMessages{}
	core := &op.Core{Store: records, Order: &line.Order{Store: records, Sets: sets}, Queue: held, Kinds: hall.Kinds(), Now: h.Now, Log: log}
	same(t, nil, core.Work(t.Context(), func(o *op.Op) error {
		branch, tickets, window := must(o.Branch(b.ID)), must(o.Tx.Tickets(ids)), must(o.Tx.Window(b.ID, 1))
		post, vip := must(branch.Post(1)), must(branch.Service("VIP"))
		first, second := o.StepAt(branch, ""), o.StepAt(branch, "")
		second.Reason = "second"
		return cmp.Or(
			first.Call(tickets[0], window, post), first.Miss(tickets[0], window),
			second.Requeue(tickets[0], o.Line(b.ID, "GENERAL")),
			second.Call(tickets[1], window, post), second.Transfer(tickets[1], window, vip, o.Line(b.ID, "VIP"), queue.HandOff{Place: queue.ToTail}),
		)
	}))

	tx := records.Begin(t.Context(), h.Now().UnixMilli())
	for i, want := range []string{"QUEUE_TAKEN, QUEUE_CALL, QUEUE_MISSED, QUEUE_REQUEUE second missed at 1", "QUEUE_TAKEN, QUEUE_CALL second, QUEUE_TRANSFERRED second"} {
		rows, _, err := tx.History(ids[i], "", 10)
		same(t, err, nil)
		var history []string
		for _, row := range rows {
			record := strings.TrimSpace(string(row.Record.Type) + " " + row.Record.Reason)
			if missed := row.Record.Unanswered; missed != nil {
				record += fmt.Sprint(" missed at ", missed.WindowID)
			}
			history = append(history, record)
		}
		same(t, strings.Join(history, ", "), want)
	}

	// There is a message for each event, and one for each ticket's last deadline.
	lanes := map[hall.Lane]int{}
	for _, m := range *held {
		lanes[m.Lane]++
	}
	same(t, fmt.Sprint(lanes), "map[events:5 timers:2]")

	// Redis knows at once that the second ticket has left the line where the commit found it.
	_, waiting, err := sets.Count(t.Context(), line.ID{BranchID: b.ID, Service: "GENERAL"}, must(tx.State(b.ID)).Stamps["GENERAL"], "")
	same(t, err, nil)
	same(t, waiting, 1)

	h.Advance(time.Minute)
	b.LineIs("GENERAL", "A001")
	b.LineIs("VIP", "A002")
	b.Send("/reports/rebuild").OK().Has(M{"tickets": 2, "mended": 0})
	audit := invariant.New(h.Now())
	same(t, nil, h.Table.(*bolt.Table).Each(t.Context(), func(item table.Item) error {
		audit.See(item, true)
		return nil
	}))
	damage, _ := audit.Verdict(false)
	same(t, strings.Join(damage, "\n"), "")
}

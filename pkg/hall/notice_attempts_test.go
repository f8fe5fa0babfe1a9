package hall_test

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/local"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/table/tabletest"
)

// taskSpoiler, once it is on, refuses every commit that would end a task of one kind, but for setting it aside.
type taskSpoiler struct {
	table.Table
	kind string
	on   atomic.Bool
}

func (s *taskSpoiler) Commit(ctx context.Context, writes []table.Write) error {
	ends := func(w table.Write) bool {
		if !w.Delete || !strings.HasPrefix(w.Item.PK, "TASK#") {
			return false
		}
		task, _ := s.Get(ctx, w.Item.Key)
		return bytes.Contains(task.Data, []byte(`"kind":"`+s.kind+`"`))
	}
	setsAside := func(w table.Write) bool { return w.Item.PK == "TASK#SET-ASIDE" }
	if s.on.Load() && slices.ContainsFunc(writes, ends) && !slices.ContainsFunc(writes, setsAside) {
		return table.ErrInvalid
	}
	return s.Table.Commit(ctx, writes)
}

func TestNoTaskOfNoticesGoesRoundForEver(t *testing.T) {
	for kind, setAside := range map[string]string{"review": "review", "fan-out": "fan-out", "delivery": "delivery delivery"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			spoiler := &taskSpoiler{Table: tabletest.Bolt(t), kind: kind}
			h := halltest.Start(t, withChannels, func(_ testing.TB, _ *halltest.Hall, config *local.Config) { config.Parts.Table = spoiler })
			b := h.NewBranch(M{"rules": M{"callTimeoutSeconds": 0}})
			newInbox(h, b, "app", "notice", "QUEUE_CALL")
			b.Act(b.Take("GENERAL").OK().ID(), "subscribe", byWebhook).OK()
			h.Advance(0)
			spoiler.on.Store(true)
			b.Window(1, "call-next").OK()
			for range 13 {
				h.Advance(15 * time.Minute)
			}
			same(t, h.Get("/tasks/set-aside").OK().Column("items", "kind"), setAside)
		})
	}
}

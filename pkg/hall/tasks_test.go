package hall_test

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/table/tabletest"
)

// A kind and its worker are listed apart, so one could be added without the other.
func TestEveryKindOfTaskHasAWorkerInItsLane(t *testing.T) {
	t.Parallel()
	var log strings.Builder
	h := hall.New(hall.Parts{Table: tabletest.Bolt(t), Log: slog.New(slog.NewTextHandler(&log, nil))})
	lanes := map[hall.Lane]func(context.Context, []hall.Message) error{
		hall.LaneEvents: h.Dispatch, hall.LaneTimers: h.Timeout, hall.LanePush: h.Broadcast, hall.LaneNotices: h.Notify, hall.LaneFeed: h.Notify,
	}
	isWorked := func(kind op.Kind) bool {
		log.Reset()
		body := fmt.Appendf(nil, `{"id":"task","kind":%q,"branchId":1,"body":null}`, kind.Name)
		same(t, lanes[kind.Lane](t.Context(), []hall.Message{{Body: body}}), nil)
		return !strings.Contains(log.String(), "unknown kind of task")
	}
	for _, kind := range hall.Kinds() {
		if !isWorked(kind) {
			t.Errorf("nothing in the lane %s works a task of the kind %s", kind.Lane, kind.Name)
		}
	}
	for lane := range lanes {
		if isWorked(op.Kind{Name: "unheard-of", Lane: lane}) {
			t.Errorf("the lane %s took a task of an unknown kind for one of its own", lane)
		}
	}
}

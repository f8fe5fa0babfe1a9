package hall

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strconv"
	"time"

	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// Lane is one of the queues of follow-up work.
type Lane string

// The lanes, and the method that works each.
const (
	// LaneEvents is in order within a group, and goes to Dispatch.
	LaneEvents Lane = "events"
	// LaneTimers has delays, and goes to Timeout.
	LaneTimers Lane = "timers"
	// LanePush is in order within a group, and goes to Broadcast.
	LanePush Lane = "push"
	// LaneNotices has delays, and goes to Notify.
	LaneNotices Lane = "notices"
	// LaneFeed is LaneNotices for hall events to webhooks, so that no backlog of those stands between a person and their notice.
	LaneFeed Lane = "feed"
)

// MaxDelay is the longest a message waits in a lane. A task due later is left to the sweep.
const MaxDelay = 15 * time.Minute

// The kinds of task besides store's. Any other kind belongs to LaneNotices.
const (
	taskFrames = "frames"
	taskPhones = "phones"
	taskClear  = "clear"
)

// Message hands a task to a worker. It is only a hint: it may be lost, repeated or late.
type Message struct {
	Lane  Lane
	Group string
	// ID is for deduplication.
	ID    string
	Delay time.Duration
	Body  []byte
}

// Queue carries messages to the workers. A worker returns an error only for a message it cannot read:
// a task that fails stays in the table for the sweep, and does not hold up its group.
type Queue interface {
	Send(ctx context.Context, messages []Message) error
}

// parcel is the body of a Message.
type parcel struct {
	store.Task
	// Board rides with frames and phones, whose worker cannot reach Redis.
	Board *wire.Board `json:"board,omitempty"`
	// BoardTooLarge stands in for a board that no frame could hold.
	BoardTooLarge bool `json:"boardTooLarge,omitempty"`
	// Bounces counts the times it came before it was due and was sent again.
	Bounces int `json:"bounces,omitempty"`

	rush bool
}

func (p parcel) message(nowMs int64) (Message, error) {
	m := Message{Group: strconv.FormatInt(p.BranchID, 10), ID: p.ID + "-" + strconv.Itoa(p.Attempt)}
	switch {
	case p.Kind == store.TaskEvent && p.rush:
		m.Lane, m.Group = LaneEvents, RushPrefix+m.Group
	case p.Kind == store.TaskEvent, p.Kind == taskFrames && p.Board == nil && !p.BoardTooLarge:
		// Frames without a board go back to the dispatcher for one.
		m.Lane = LaneEvents
	case p.Sockets != nil:
		// Sockets that have refused are served apart, so that waiting for them holds up no other.
		m.Lane, m.Group = LanePush, "refused-"+m.Group
	case p.Kind == taskFrames, p.Kind == taskPhones:
		m.Lane, m.Group = LanePush, p.Kind+"-"+m.Group
	case p.Kind == store.TaskDeadline, p.Kind == taskClear, p.Kind == taskReview:
		m.Lane = LaneTimers
	case p.Kind == taskFanOut:
		m.Lane = LaneFeed
	case p.Kind == taskDelivery:
		m.Lane, m.Group = laneOfDelivery(p.Task, m.Group)
	default:
		m.Lane = LaneNotices
	}
	if m.Lane == LaneTimers || m.Lane == LaneNotices || m.Lane == LaneFeed {
		m.Delay = time.Duration(max(p.DueMs-nowMs, 0)) * time.Millisecond
	}
	var err error
	m.Body, err = json.Marshal(p)
	return m, err
}

// handOver is the quick path for new tasks. Frames and phones wait for their board, and the dispatcher sends them.
func (o *op) handOver() {
	var parcels []parcel
	for _, task := range o.Tasks() {
		if task.Kind != taskFrames && task.Kind != taskPhones && task.DueMs-o.nowMs <= MaxDelay.Milliseconds() {
			parcels = append(parcels, parcel{Task: task, rush: o.rush})
		}
	}
	o.hall.send(o.Context(), parcels, o.nowMs)
}

func (h *Hall) send(ctx context.Context, parcels []parcel, nowMs int64) {
	if len(parcels) == 0 || h.parts.Queue == nil {
		return
	}
	messages := make([]Message, 0, len(parcels))
	for _, p := range parcels {
		m, err := p.message(nowMs)
		if h.logFailure(p.Task, err); err == nil {
			messages = append(messages, m)
		}
	}
	if err := h.parts.Queue.Send(ctx, messages); err != nil {
		h.parts.Log.WarnContext(ctx, "tasks are left for the sweep", "tasks", len(messages), "error", err)
	}
}

// unpack reads the messages that it can.
func unpack(messages []Message) ([]parcel, error) {
	var parcels []parcel
	var unread error
	for _, m := range messages {
		var p parcel
		if err := json.Unmarshal(m.Body, &p); err != nil || p.ID == "" {
			unread = errors.Join(unread, fmt.Errorf("message %q holds no task", m.ID))
			continue
		}
		parcels = append(parcels, p)
	}
	return parcels, unread
}

func (h *Hall) logFailure(task store.Task, err error) {
	if err != nil {
		h.parts.Count(MetricFailedTasks, 1)
		h.parts.Log.Error("task failed; the sweep will retry it", "kind", task.Kind, "task", task.ID, "branch", task.BranchID, "error", err)
	}
}

// try works a task in a goroutine of its own, where nobody else could catch a panic: it would end the process,
// with all the other work under way.
func (h *Hall) try(task store.Task, work func() error) {
	defer func() {
		if cause := recover(); cause != nil {
			h.logFailure(task, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	h.logFailure(task, work())
}

// finish commits an effect together with its task's deletion, so that it happens once.
func (h *Hall) finish(ctx context.Context, task store.Task, effect func(o *op) error) error {
	return h.work(ctx, func(o *op) error {
		if slices.Contains(o.lost, task.Key()) {
			return nil
		}
		o.FinishTask(task)
		return effect(o)
	})
}

// drop deletes tasks whose sends are done.
func (h *Hall) drop(ctx context.Context, task store.Task) error {
	return h.work(ctx, func(o *op) error {
		o.Delete(task.Key())
		return nil
	})
}

package op

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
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

// delays is false for the lanes that keep order, since a FIFO queue cannot delay one message.
func (l Lane) delays() bool { return l != LaneEvents && l != LanePush }

// MaxDelay is the longest a message waits in a lane. A task due later is left to the sweep.
const MaxDelay = 15 * time.Minute

// QuickPathMs is how long the sweep leaves a task to the message sent after its commit.
const QuickPathMs = 5_000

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

// Parcel is the body of a Message: a task, and what travels with it without being stored.
type Parcel struct {
	store.Task
	// Board rides along to a worker that cannot reach Redis to read it.
	Board *wire.Board `json:"board,omitempty"`
	// BoardTooLarge stands in for a board that no frame could hold.
	BoardTooLarge bool `json:"boardTooLarge,omitempty"`
	// Bounces counts the times it came before it was due and was sent again.
	Bounces int `json:"bounces,omitempty"`

	// Rush is set for the tasks of a commit that others may overtake, so that Kind.Route can send them apart.
	Rush bool `json:"-"`
}

func (p Parcel) message(kind Kind, nowMs int64) (m Message, err error) {
	m = Message{Lane: kind.Lane, Group: strconv.FormatInt(p.BranchID, 10), ID: p.ID + "-" + strconv.Itoa(p.Attempt)}
	if kind.Route != nil {
		m.Lane, m.Group = kind.Route(p, m.Group)
	}
	if m.Lane.delays() {
		m.Delay = time.Duration(max(p.DueMs-nowMs, 0)) * time.Millisecond
	}
	m.Body, err = json.Marshal(p)
	return m, err
}

// handOver is the quick path for new tasks.
func (o *Op) handOver() {
	var parcels []Parcel
	for _, task := range o.Tx.Tasks() {
		if !o.Core.Kind(task.Kind).SentByRoom && task.DueMs-o.NowMs <= MaxDelay.Milliseconds() {
			parcels = append(parcels, Parcel{Task: task, Rush: o.Rush})
		}
	}
	o.Core.Send(o.Tx.Context(), parcels, o.NowMs)
}

// Send hands tasks to their lanes. A failure is only logged, since the sweep finds the tasks in the table.
func (core *Core) Send(ctx context.Context, parcels []Parcel, nowMs int64) {
	if len(parcels) == 0 || core.Queue == nil {
		return
	}
	messages := make([]Message, 0, len(parcels))
	for _, p := range parcels {
		m, err := p.message(core.Kind(p.Kind), nowMs)
		if err != nil {
			core.LogFailure(p.Task, err)
			continue
		}
		messages = append(messages, m)
	}
	if err := core.Queue.Send(ctx, messages); err != nil {
		core.Log.WarnContext(ctx, "tasks are left for the sweep", "tasks", len(messages), "error", err)
	}
}

// Unpack reads the messages that it can.
func Unpack(messages []Message) ([]Parcel, error) {
	var parcels []Parcel
	var unread error
	for _, m := range messages {
		var p Parcel
		if err := json.Unmarshal(m.Body, &p); err != nil || p.ID == "" {
			unread = errors.Join(unread, fmt.Errorf("message %q holds no task", m.ID))
			continue
		}
		parcels = append(parcels, p)
	}
	return parcels, unread
}

// Package hall has the operations. Each loads what it needs, decides with package queue, commits once and follows up.
package hall

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
)

// Parts are what a hall runs on. Only Table is needed by every operation.
type Parts struct {
	Table table.Table
	// Sets is nil without Redis.
	Sets    line.ZSets
	Queue   Queue
	Sockets Sockets
	// Now defaults to the system's clock.
	Now func() time.Time
	Log *slog.Logger
	// Count records a metric.
	Count func(metric string, n int)

	// PublicURL is where browsers reach the pages, and SocketURL the WebSocket address without its query.
	// Left empty, they follow the request's origin.
	PublicURL, SocketURL string
	// MaxDisplays caps the anonymous sockets of a branch; 0 means DefaultMaxDisplays.
	MaxDisplays int
	// MaxFrameBytes is the largest frame that Sockets can deliver; 0 for any.
	MaxFrameBytes int

	Channels Channels
	SignIn   SignIn
	// ReadPhone turns a number as it was typed into E.164, for Subscribe. It is a part because its library is large.
	// Without it, a number must come with its country code, and its length is not checked against that country's.
	ReadPhone func(written string, countryCodes []string) (string, error)
}

// The metrics.
const (
	MetricRedisFallback = "RedisFallback"
	MetricFailedTasks   = "FailedTasks"
	MetricOverdueTasks  = "OverdueTasks"
	MetricSetAsideTasks = "SetAsideTasks"
)

// Hall runs the operations of every branch. It keeps no queue state in memory.
type Hall struct {
	parts Parts
	store *store.Store
	order *line.Order
	turns sync.Map
	// sweepNotedMs is when this process last noted a sweep in the table.
	sweepNotedMs atomic.Int64
}

// New puts a hall together.
func New(parts Parts) *Hall {
	if parts.Now == nil {
		parts.Now = time.Now
	}
	if parts.Count == nil {
		parts.Count = func(string, int) {}
	}
	parts.Log = cmp.Or(parts.Log, slog.Default())
	parts.MaxDisplays = cmp.Or(parts.MaxDisplays, DefaultMaxDisplays)
	records := store.New(parts.Table)
	return &Hall{
		parts: parts, store: records,
		order: &line.Order{Store: records, Sets: parts.Sets, FellBack: func() { parts.Count(MetricRedisFallback, 1) }},
	}
}

// Request is what an operation needs to know of a request besides its input.
type Request struct {
	// Bearer is a key, a ticket's token, or "".
	Bearer         string
	IdempotencyKey string
	// Fingerprint is of the route and the input.
	Fingerprint string
	// Client stands for the caller's network address in rate limits.
	Client string
	// Origin is the scheme and host the request came to.
	Origin  string
	Chinese bool
}

// CheckKey refuses a request whose key is wrong, or missing where one is needed.
func (h *Hall) CheckKey(ctx context.Context, req *Request, needed bool) error {
	if needed && req.Bearer == "" {
		return needsKey()
	}
	return h.begin(ctx, req).identify()
}

// Now is the hall's clock.
func (h *Hall) Now() time.Time { return h.parts.Now() }

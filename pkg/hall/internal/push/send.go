package push

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
)

const (
	parallelSends = 32
	// openingMs is how long "gone" may only mean that the socket's connect has not returned.
	openingMs = 10_000
	// A socket is dropped once it has refused this often in a row, and for this long.
	maxRefusals   = 5
	maxRefusingMs = 30_000
)

// The answers of Sockets.Post that the hall acts on. Any other error is a refusal that may pass.
var (
	// ErrGone is for a socket that is closed, or not open yet.
	ErrGone = errors.New("hall: the socket is gone")
	// ErrTooLarge is for a frame that can never be delivered.
	ErrTooLarge = errors.New("hall: the frame is too large")
)

// Sockets sends frames.
type Sockets interface {
	Post(ctx context.Context, socketID string, frame []byte) error
}

// SocketCloser is Sockets that can also end a connection, which tells its client to connect afresh.
type SocketCloser interface {
	CloseSocket(ctx context.Context, socketID string) error
}

// outgoing is an encoded frame. bare is the same without its board, for a socket that cannot take it whole.
type outgoing struct{ whole, bare []byte }

// shipment is the frames for one subscriber of a list.
type shipment struct {
	list   table.Range
	to     *store.Subscriber
	frames []outgoing
}

// sendAll sends to the sockets named in only or, if that is nil, to all that are not marked.
// It returns the ids of those that are still owed their frames, in order.
func (room Room) sendAll(ctx context.Context, shipments []shipment, only []string) (unreached []string) {
	ctx, cancel := context.WithTimeout(ctx, op.Patience)
	defer cancel()
	var group errgroup.Group
	group.SetLimit(parallelSends)
	owed := make([]bool, len(shipments))
	for i, p := range shipments {
		switch {
		case only == nil && p.to.Refusals > 0:
			owed[i] = true
		case only == nil, slices.Contains(only, p.to.SocketID):
			group.Go(func() error {
				owed[i] = room.sendTo(ctx, p)
				return nil
			})
		}
	}
	_ = group.Wait()
	for i, p := range shipments {
		if owed[i] {
			unreached = append(unreached, p.to.SocketID)
		}
	}
	slices.Sort(unreached)
	return slices.Compact(unreached)
}

// sendTo sends one socket its frames, notes how it answered, and reports whether they are still owed.
func (room Room) sendTo(ctx context.Context, p shipment) (owed bool) {
	refused := room.sendFrames(ctx, p)
	nowMs := room.Core.Now().UnixMilli()
	var err error
	switch {
	case refused == nil:
		if p.to.Refusals > 0 {
			err = room.mark(ctx, p, func(s *store.Subscriber) { s.Refusals, s.RefusingMs = 0, 0 })
		}
	case errors.Is(refused, ErrGone):
		if nowMs-p.to.SinceMs >= openingMs {
			err = room.unsubscribe(ctx, p)
		}
	case p.to.Refusals+1 >= maxRefusals && nowMs-p.to.RefusingMs >= maxRefusingMs:
		err = room.dropSocket(ctx, p, refused)
		owed = err != nil
	default:
		room.Core.Log.WarnContext(ctx, "a socket refused a frame", "socket", p.to.SocketID, "cause", refused)
		owed = true
		err = room.mark(ctx, p, func(s *store.Subscriber) {
			if s.Refusals == 0 {
				s.RefusingMs = nowMs
			}
			s.Refusals++
		})
	}
	if err != nil {
		room.Core.Log.ErrorContext(ctx, "a socket stays listed as it was", "socket", p.to.SocketID, "error", err)
	}
	return owed
}

func (room Room) sendFrames(ctx context.Context, p shipment) error {
	for _, frame := range p.frames {
		err := room.Sockets.Post(ctx, p.to.SocketID, frame.whole)
		if errors.Is(err, ErrTooLarge) && frame.bare != nil {
			err = room.Sockets.Post(ctx, p.to.SocketID, frame.bare)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// dropSocket closes the socket before it forgets it. Where the fault is the gateway's and not the socket's,
// closing fails too, and so an outage leaves no display connected and unlisted.
func (room Room) dropSocket(ctx context.Context, p shipment, refused error) error {
	if closer, ok := room.Sockets.(SocketCloser); ok {
		if err := closer.CloseSocket(ctx, p.to.SocketID); err != nil && !errors.Is(err, ErrGone) {
			return err
		}
	}
	room.Core.Log.WarnContext(ctx, "a socket that kept refusing was dropped", "socket", p.to.SocketID, "cause", refused)
	return room.unsubscribe(ctx, p)
}

func (room Room) mark(ctx context.Context, p shipment, change func(*store.Subscriber)) error {
	return room.Core.Work(ctx, func(o *op.Op) error { return o.Tx.ChangeSubscriber(p.list, p.to.SocketID, change) })
}

func (room Room) unsubscribe(ctx context.Context, p shipment) error {
	return room.Core.Work(ctx, func(o *op.Op) error {
		o.Tx.Unsubscribe(p.list, p.to.SocketID)
		return nil
	})
}

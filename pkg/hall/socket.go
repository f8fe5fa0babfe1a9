package hall

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

const (
	// DefaultMaxDisplays caps the anonymous sockets that follow one branch.
	DefaultMaxDisplays  = 200
	maxWatchesPerSocket = 10
	// maxPhonesPerTicket is kept by dropping the oldest, which is most likely a phone that went to sleep.
	maxPhonesPerTicket = 10
)

// SocketRoll is Sockets that can tell at no cost which are open.
type SocketRoll interface {
	IsOpen(socketID string) bool
}

// Connect does what a new socket's query asks for.
func (h *Hall) Connect(ctx context.Context, req *Request, socketID string, in wire.SocketQuery) error {
	return h.work(ctx, func(o *op) error {
		o.req = req
		if in.BranchID != 0 {
			o.Prefetch(store.BranchKey(in.BranchID))
		}
		if err := o.identify(); err != nil {
			return err
		}
		socket, err := o.Socket(socketID)
		if err != nil {
			return err
		}
		socket.Compact = socket.Compact || in.Compact
		if in.BranchID == 0 {
			o.SaveSocket(socket)
			return nil
		}
		return o.follow(socket, in.BranchID)
	})
}

// Follow subscribes a socket to a branch's frames, in place of any it followed before.
func (h *Hall) Follow(ctx context.Context, req *Request, socketID string, branchID int64) error {
	return h.Connect(ctx, req, socketID, wire.SocketQuery{BranchID: branchID})
}

func (o *op) follow(socket *store.Socket, branchID int64) error {
	if _, err := o.branch(branchID); err != nil {
		return err
	}
	keyed := o.allow(branchID, queue.Display, queue.Kiosk, queue.Clerk) == nil
	if !keyed {
		if err := o.roomForDisplay(branchID, socket.ID); err != nil {
			return err
		}
	}
	if socket.BranchID != 0 {
		o.Unsubscribe(store.DisplayRange(socket.BranchID), socket.ID)
	}
	socket.BranchID = branchID
	o.Subscribe(socket, store.DisplayRange(branchID), store.Subscriber{Keyed: keyed, Compact: socket.Compact})
	return nil
}

// roomForDisplay does not count sockets that are known to be closed, such as those of a process that was killed.
// The branch's next push takes them off the list.
func (o *op) roomForDisplay(branchID int64, socketID string) error {
	displays, _, err := store.List[store.Subscriber](o.Tx, store.DisplayRange(branchID))
	roll, knows := o.hall.parts.Sockets.(SocketRoll)
	displays = slices.DeleteFunc(displays, func(row store.Row[store.Subscriber]) bool {
		return row.Record.Keyed || row.Record.SocketID == socketID || knows && !roll.IsOpen(row.Record.SocketID)
	})
	if limit := o.hall.parts.MaxDisplays; len(displays) >= limit {
		return refusal.TooMany(20, "the branch already has %d anonymous sockets; poll the board or follow with a key",
			"该网点已有 %d 个匿名连接，请轮询看板或使用密钥订阅", limit)
	}
	return err
}

// Disconnect forgets a socket.
func (h *Hall) Disconnect(ctx context.Context, socketID string) error {
	return h.work(ctx, func(o *op) error {
		socket, err := o.Socket(socketID)
		o.UnsubscribeAll(socket)
		return err
	})
}

// Hear acts on a client's message, and returns the frame to answer with.
func (h *Hall) Hear(ctx context.Context, socketID string, in *wire.SocketMessage) ([]byte, error) {
	switch in.Action {
	case "watch":
		return h.watch(ctx, socketID, in)
	case "follow":
		if in.BranchID == 0 {
			return nil, refusal.Required("branchId")
		}
		if err := h.Connect(ctx, &Request{Bearer: in.Key}, socketID, wire.SocketQuery{BranchID: in.BranchID, Compact: in.Compact}); err != nil {
			return nil, err
		}
	}
	return read(ctx, h, &Request{}, noPlan, func(o *op) ([]byte, error) {
		seq, err := o.seqFor(socketID)
		if err != nil {
			return nil, err
		}
		return json.Marshal(wire.Frame[*wire.Nothing]{Type: wire.FramePong, Seq: seq})
	})
}

// seqFor is the number of the latest board of the branch that a socket follows; 0 if it follows none.
func (o *op) seqFor(socketID string) (int64, error) {
	socket, err := o.Socket(socketID)
	if err != nil || socket.BranchID == 0 {
		return 0, err
	}
	state, err := o.State(socket.BranchID)
	if err != nil {
		return 0, err
	}
	return state.Seq, nil
}

// watch subscribes first and reads the ticket after, so that no change falls between the two.
func (h *Hall) watch(ctx context.Context, socketID string, in *wire.SocketMessage) ([]byte, error) {
	if in.TicketID == 0 {
		return nil, refusal.Required("ticketId")
	}
	var branchID int64
	err := h.work(ctx, func(o *op) error {
		o.req = &Request{Bearer: in.TicketToken}
		if err := o.identify(); err != nil {
			return err
		}
		t, _, err := o.ownTicket(in.TicketID, "")
		if err != nil {
			return err
		}
		branchID = t.BranchID
		return o.addWatch(socketID, store.Watch{BranchID: t.BranchID, TicketID: t.ID}, in.Language)
	})
	if err != nil {
		return nil, err
	}
	return read(ctx, h, &Request{}, ofTicket(in.TicketID), func(o *op) ([]byte, error) {
		return o.ticketUpdate(branchID, in.TicketID, in.Language, "watch")
	})
}

func (o *op) addWatch(socketID string, watch store.Watch, language string) error {
	socket, err := o.Socket(socketID)
	if err != nil {
		return err
	}
	list := store.WatchRange(watch)
	if !slices.Contains(socket.Watches, watch) {
		if len(socket.Watches) == maxWatchesPerSocket {
			return refusal.TooMany(0, "one socket watches at most %d tickets", "一个连接最多关注 %d 个号", maxWatchesPerSocket)
		}
		socket.Watches = append(socket.Watches, watch)
		phones, _, err := store.List[store.Subscriber](o.Tx, list)
		if err != nil {
			return err
		}
		if len(phones) >= maxPhonesPerTicket {
			oldest := slices.MinFunc(phones, func(a, b store.Row[store.Subscriber]) int { return int(a.Record.SinceMs - b.Record.SinceMs) })
			o.Unsubscribe(list, oldest.Record.SocketID)
		}
	}
	o.Subscribe(socket, list, store.Subscriber{KeyID: o.caller.ID, TicketID: watch.TicketID, Language: language})
	return nil
}

package push

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
	"github.com/usher/usher/pkg/words"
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
func (room Room) Connect(ctx context.Context, req *op.Request, socketID string, in wire.SocketQuery) error {
	return room.Core.Work(ctx, func(o *op.Op) error {
		o.Request = req
		if in.BranchID != 0 {
			o.Tx.Prefetch(store.BranchKey(in.BranchID))
		}
		if err := o.Identify(); err != nil {
			return err
		}
		socket, err := o.Tx.Socket(socketID)
		if err != nil {
			return err
		}
		socket.Compact = socket.Compact || in.Compact
		socket.Language = cmp.Or(words.Match(in.Language), req.Asks(), socket.Language)
		if in.BranchID == 0 {
			o.Tx.SaveSocket(socket)
			return nil
		}
		return room.follow(o, socket, in.BranchID)
	})
}

// Follow subscribes a socket to a branch's frames, in place of any it followed before.
func (room Room) Follow(ctx context.Context, req *op.Request, socketID string, branchID int64) error {
	return room.Connect(ctx, req, socketID, wire.SocketQuery{BranchID: branchID})
}

func (room Room) follow(o *op.Op, socket *store.Socket, branchID int64) error {
	if _, err := o.Branch(branchID); err != nil {
		return err
	}
	keyed := o.Allow(queue.OneBranch(branchID), queue.Display, queue.Kiosk, queue.Clerk) == nil
	if !keyed {
		if err := room.roomForDisplay(o, branchID, socket.ID); err != nil {
			return err
		}
	}
	if socket.BranchID != 0 {
		o.Tx.Unsubscribe(store.DisplayRange(socket.BranchID), socket.ID)
	}
	socket.BranchID = branchID
	o.Tx.Subscribe(socket, store.DisplayRange(branchID), store.Subscriber{Keyed: keyed, Compact: socket.Compact})
	return nil
}

// roomForDisplay does not count sockets that are known to be closed, such as those of a process that was killed.
// The branch's next push takes them off the list.
func (room Room) roomForDisplay(o *op.Op, branchID int64, socketID string) error {
	displays, _, err := store.List[store.Subscriber](o.Tx, store.DisplayRange(branchID))
	roll, knows := room.Sockets.(SocketRoll)
	displays = slices.DeleteFunc(displays, func(row store.Row[store.Subscriber]) bool {
		return row.Record.Keyed || row.Record.SocketID == socketID || knows && !roll.IsOpen(row.Record.SocketID)
	})
	if limit := room.MaxDisplays; len(displays) >= limit {
		return refusal.TooMany(20, "refusal.tooManySockets", "count", limit)
	}
	return err
}

// Disconnect forgets a socket.
func (room Room) Disconnect(ctx context.Context, socketID string) error {
	return room.Core.Work(ctx, func(o *op.Op) error {
		socket, err := o.Tx.Socket(socketID)
		o.Tx.UnsubscribeAll(socket)
		return err
	})
}

// Hear acts on a client's message, and returns the frame to answer with.
func (room Room) Hear(ctx context.Context, socketID string, in *wire.SocketMessage) ([]byte, error) {
	switch in.Action {
	case "watch":
		return room.watch(ctx, socketID, in)
	case "follow":
		if in.BranchID == 0 {
			return nil, refusal.Required("branchId")
		}
		if err := room.Connect(ctx, &op.Request{Bearer: in.Key}, socketID, wire.SocketQuery{BranchID: in.BranchID, Compact: in.Compact, Language: in.Language}); err != nil {
			return nil, err
		}
	}
	return op.Read(ctx, room.Core, &op.Request{}, op.NoPlan, func(o *op.Op) ([]byte, error) {
		seq, err := seqFor(o, socketID)
		if err != nil {
			return nil, err
		}
		return json.Marshal(wire.Frame[*wire.Nothing]{Type: wire.FramePong, Seq: seq})
	})
}

// LanguageOf is the language that a socket has asked for. One that cannot be read is "", since an error must still be told.
func (room Room) LanguageOf(ctx context.Context, socketID string) words.Language {
	language, _ := op.Read(ctx, room.Core, &op.Request{}, op.NoPlan, func(o *op.Op) (words.Language, error) {
		socket, err := o.Tx.Socket(socketID)
		return socket.Language, err
	})
	return language
}

// seqFor is the number of the latest board of the branch that a socket follows; 0 if it follows none.
func seqFor(o *op.Op, socketID string) (int64, error) {
	socket, err := o.Tx.Socket(socketID)
	if err != nil || socket.BranchID == 0 {
		return 0, err
	}
	state, err := o.Tx.State(socket.BranchID)
	if err != nil {
		return 0, err
	}
	return state.Seq, nil
}

// watch subscribes first and reads the ticket after, so that no change falls between the two.
func (room Room) watch(ctx context.Context, socketID string, in *wire.SocketMessage) ([]byte, error) {
	if in.TicketID == 0 {
		return nil, refusal.Required("ticketId")
	}
	var branchID int64
	var phone store.Subscriber
	err := room.Core.Work(ctx, func(o *op.Op) error {
		o.Request = &op.Request{Bearer: in.TicketToken}
		if err := o.Identify(); err != nil {
			return err
		}
		t, _, err := o.OwnTicket(in.TicketID, "")
		if err != nil {
			return err
		}
		branchID = t.BranchID
		phone = store.Subscriber{KeyID: o.Caller.ID, ByClerk: o.Caller.Role == queue.Clerk, TicketID: t.ID, Language: in.Language}
		return addWatch(o, socketID, branchID, phone)
	})
	if err != nil {
		return nil, err
	}
	return op.Read(ctx, room.Core, &op.Request{}, op.OfTicket(in.TicketID), func(o *op.Op) ([]byte, error) {
		return ticketUpdate(o, branchID, &phone, "watch")
	})
}

func addWatch(o *op.Op, socketID string, branchID int64, phone store.Subscriber) error {
	watch := store.Watch{BranchID: branchID, TicketID: phone.TicketID}
	socket, err := o.Tx.Socket(socketID)
	if err != nil {
		return err
	}
	socket.Language = cmp.Or(words.Match(phone.Language), socket.Language)
	list := store.WatchRange(watch)
	if !slices.Contains(socket.Watches, watch) {
		if len(socket.Watches) == maxWatchesPerSocket {
			return refusal.TooMany(0, "refusal.tooManyWatches", "count", maxWatchesPerSocket)
		}
		socket.Watches = append(socket.Watches, watch)
		phones, _, err := store.List[store.Subscriber](o.Tx, list)
		if err != nil {
			return err
		}
		if len(phones) >= maxPhonesPerTicket {
			oldest := slices.MinFunc(phones, func(a, b store.Row[store.Subscriber]) int { return int(a.Record.SinceMs - b.Record.SinceMs) })
			o.Tx.Unsubscribe(list, oldest.Record.SocketID)
		}
	}
	o.Tx.Subscribe(socket, list, phone)
	return nil
}

package hall

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// maxOfAType is how many frames of one type are sent one by one. More are a burst, which can be merged into its last.
const maxOfAType = 5

// frame is a display's frame. It is stored without its board.
type frame = wire.Frame[wire.Event]

func frameOf(b *queue.Branch, e event) frame {
	f := frame{Type: string(e.Type), Time: b.Time(e.AtMs), EventID: e.ID, Data: wire.Event{
		Step: e.Type, BranchID: b.ID, TicketID: e.TicketID, TicketNo: e.TicketNo, ServiceType: e.Service, Status: e.Status,
		WindowID: e.WindowID, WindowNo: e.WindowNo,
	}}
	if e.Call != nil {
		f.Data.CallID, f.Data.CallTime, f.Data.AnnounceCount = e.Call.ID, b.Time(e.Call.CallMs), e.Call.Announced
	}
	// Two steps have no frame type of their own.
	switch {
	case e.Type == queue.EventReleased:
		f.Type = string(queue.EventRequeued)
	case e.Type == queue.EventCheckedIn && e.Call != nil:
		f.Type = string(queue.EventWindowChanged)
	case e.Type == queue.EventCheckedIn:
		f.Type = string(queue.EventMoved)
	}
	return f
}

func anyType(string) bool             { return true }
func onlyTakes(frameType string) bool { return frameType == string(queue.EventTaken) }

// merge keeps only the last frame of each burst of a type that it may merge.
func merge(frames []frame, may func(frameType string) bool) []frame {
	counts, last := map[string]int{}, map[string]string{}
	for _, f := range frames {
		counts[f.Type]++
		last[f.Type] = f.EventID
	}
	return slices.DeleteFunc(frames, func(f frame) bool {
		return may(f.Type) && counts[f.Type] > maxOfAType && f.EventID != last[f.Type]
	})
}

// foldPushes numbers the batch's frames, and adds the tasks that send them to displays and phones.
func (o *op) foldPushes(b *batch) []store.Task {
	var frames []frame
	news := phoneNews{Shifted: b.shifted}
	for _, e := range b.events {
		frames = append(frames, frameOf(b.branch, e))
		// Nobody can have watched a ticket before its take.
		if e.TicketID != 0 && e.Type != queue.EventTaken && !slices.Contains(news.Changed, e.TicketID) {
			news.Changed = append(news.Changed, e.TicketID)
		}
	}
	frames = merge(frames, onlyTakes)
	for i := range frames {
		b.state.Seq++
		frames[i].Seq = b.state.Seq
	}
	tasks := []store.Task{o.AddTask(store.Task{Kind: taskFrames, BranchID: b.branch.ID, DueMs: o.nowMs}, frames)}
	if o.concernsPhones(b, news) {
		tasks = append(tasks, o.AddTask(store.Task{Kind: taskPhones, BranchID: b.branch.ID, DueMs: o.nowMs}, news))
	}
	return tasks
}

func inChinese(language string) bool { return strings.HasPrefix(strings.ToLower(language), "zh") }

// push reads the board, now that the tasks' numbers are committed, and hands it to the broadcaster with them.
// state is the branch's, or nil if the caller has not read it.
func (h *Hall) push(ctx context.Context, state *store.State, tasks []store.Task) {
	branchID := tasks[0].BranchID
	err := h.retry(ctx, &Request{}, func(o *op) error {
		o.states[branchID] = state
		b, err := o.branch(branchID)
		if err != nil {
			return err
		}
		o.req = &Request{Chinese: inChinese(b.Locale)}
		board, err := o.board(branchID)
		if err != nil {
			return err
		}
		h.send(ctx, h.withBoard(tasks, board), o.nowMs)
		return nil
	})
	h.logFailure(tasks[0], err)
}

func (h *Hall) withBoard(tasks []store.Task, board *wire.Board) (parcels []parcel) {
	fits := h.fitsAFrame(board)
	for _, task := range tasks {
		switch {
		case task.Kind == taskPhones:
			parcels = append(parcels, parcel{Task: task, Board: &wire.Board{Services: board.Services}})
		case fits:
			parcels = append(parcels, parcel{Task: task, Board: board})
		default:
			parcels = append(parcels, parcel{Task: task, BoardTooLarge: true})
		}
	}
	return parcels
}

// fitsAFrame is false for a board that no socket could be sent. Such a board might not fit a message either.
func (h *Hall) fitsAFrame(board *wire.Board) bool {
	if h.parts.MaxFrameBytes == 0 {
		return true
	}
	encoded, err := json.Marshal(board)
	return err == nil && len(encoded) <= h.parts.MaxFrameBytes
}

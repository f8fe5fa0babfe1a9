package push

import (
	"slices"

	"github.com/usher/usher/pkg/hall/internal/dispatch"
	"github.com/usher/usher/pkg/hall/internal/view"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/wire"
)

// maxOfAType is how many frames of one type are sent one by one. More are a burst, which can be merged into its last.
const maxOfAType = 5

// frame is a display's frame. It is stored without its board.
type frame = wire.Frame[wire.Event]

func frameOf(b *queue.Branch, e dispatch.Event) frame {
	f := frame{Type: string(e.Type), Time: b.Time(e.AtMs), EventID: e.ID, Data: view.Event(b, e.Event)}
	// A step that has no frame type of its own comes as the one that does the same to a display.
	switch e.Type {
	case queue.EventReleased, queue.EventResumed:
		f.Type = string(queue.EventRequeued)
	case queue.EventStageFinished:
		f.Type = string(queue.EventTransferred)
	case queue.EventHeld:
		f.Type = string(queue.EventParked)
	case queue.EventCheckedIn, queue.EventUpdated, queue.EventDelayed, queue.EventFellBack, queue.EventDue:
		f.Type = string(queue.EventMoved)
		if e.Call != nil {
			f.Type = string(queue.EventWindowChanged)
		}
	}
	return f
}

func anyType(string) bool { return true }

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

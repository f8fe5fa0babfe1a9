package dispatch

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

// RushPrefix starts the name of the group that a branch's takes go to in a rush.
const RushPrefix = "rush-"

func routeEvent(p op.Parcel, branch string) (op.Lane, string) {
	if p.Rush {
		return op.LaneEvents, RushPrefix + branch
	}
	return op.LaneEvents, branch
}

// noteTakes records the highest number that has been folded, from which a take can tell that there is a rush.
func noteTakes(b *Batch) {
	for _, e := range b.Events {
		if e.Type != queue.EventTaken {
			continue
		}
		number, _ := strconv.ParseInt(strings.TrimLeftFunc(e.TicketNo, unicode.IsLetter), 10, 64)
		if folded := b.State.Folded[e.Service]; e.Day > folded.Day || (e.Day == folded.Day && number > folded.Number) {
			if b.State.Folded == nil {
				b.State.Folded = map[string]store.Folded{}
			}
			b.State.Folded[e.Service] = store.Folded{Day: e.Day, Number: number}
		}
	}
}

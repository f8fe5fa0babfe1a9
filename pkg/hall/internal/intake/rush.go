package intake

import (
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

// rushBacklog is how many takes of a line may stand between a call and the displays: two of SQS's FIFO batches.
const rushBacklog = 20

// inRush reports whether the dispatcher is far behind with the takes of a ticket's line. Such a take's event goes in
// a group apart: SQS hands over ten messages at a time, and a call behind 500 takes would wait for many seconds.
func inRush(state *store.State, t *queue.Ticket) bool {
	if folded := state.Folded[t.Service]; folded.Day == t.Day {
		return t.Number-folded.Number > rushBacklog
	}
	return t.Number > rushBacklog
}

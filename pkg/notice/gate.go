package notice

import (
	"context"
	"time"
)

// Receiver is whoever answers a send: one URL of a webhook, or a whole provider.
type Receiver struct {
	Channel, URL string
}

// Gate bounds the sends under way to each receiver. A message that waits at it has not been tried, and so has not failed.
type Gate interface {
	// Enter waits for a turn, for as long as patience and ctx allow. Call leave when the send has ended;
	// it is nil if no turn came.
	// A notice to a person never waits for a hall event.
	Enter(ctx context.Context, to Receiver, toPerson bool, patience time.Duration) (leave func())
}

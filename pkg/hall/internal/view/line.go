package view

import (
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
)

// LinesNamed is one service's line, or every line for "".
func LinesNamed(b *queue.Branch, serviceType string) ([]*queue.Service, error) {
	if serviceType == "" {
		return b.Lines(), nil
	}
	service, err := b.Service(serviceType)
	return []*queue.Service{service}, err
}

// LinesNamedEver is LinesNamed for questions about the past. A service that the branch has forgotten has no line,
// but is no mistake: its tickets and roll-ups remain.
func LinesNamedEver(o *op.Op, b *queue.Branch, serviceType string) ([]*queue.Service, error) {
	lines, unknown := LinesNamed(b, serviceType)
	if unknown == nil {
		return lines, nil
	}
	// A line that has had a ticket keeps its stamp, which saves the search of the roll-ups.
	if state, err := o.State(b.ID); err != nil || state.Stamps[queue.Normalize(serviceType)] != "" {
		return nil, err
	}
	maybe, err := o.Tx.MayHaveServed(b.ID, queue.Normalize(serviceType))
	if maybe || err != nil {
		return nil, err
	}
	return nil, unknown
}

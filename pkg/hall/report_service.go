package hall

import (
	"github.com/usher/usher/pkg/queue"
)

// linesNamedEver is linesNamed for questions about the past. A service that the branch has forgotten has no line,
// but is no mistake: its tickets and roll-ups remain.
func (o *op) linesNamedEver(b *queue.Branch, serviceType string) ([]*queue.Service, error) {
	lines, unknown := linesNamed(b, serviceType)
	if unknown == nil {
		return lines, nil
	}
	// A line that has had a ticket keeps its stamp, which saves the search of the roll-ups.
	if state, err := o.state(b.ID); err != nil || state.Stamps[queue.Fold(serviceType)] != "" {
		return nil, err
	}
	maybe, err := o.MayHaveServed(b.ID, queue.Fold(serviceType))
	if maybe || err != nil {
		return nil, err
	}
	return nil, unknown
}

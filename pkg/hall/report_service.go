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
	maybe, err := o.MayHaveServed(b.ID, queue.Fold(serviceType))
	if maybe || err != nil {
		return nil, err
	}
	return nil, unknown
}

package intake

import (
	"context"
	"fmt"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
)

// pace is a take's use of anonymousTakesPerMinute. To spare a round trip the use is counted while the receipt is
// still being read. So a request that turns out to be a replay returns its use, for a later one to take.
type pace struct {
	// counting outlasts the attempts, since a replay is answered before its use is known.
	counting context.Context
	subject  string
	minute   store.Rate
	uses     func() (int, error)
	// reused is set once this request has taken a returned use.
	reused bool
}

func (p *pace) start(o *op.Op, branchID int64) {
	p.subject = fmt.Sprintf("take %d %s", branchID, o.Request.Client)
	uses := o.StartRate(p.counting, p.subject)
	if uses != nil {
		p.minute, p.uses = o.Tx.Rate(p.subject), uses
	}
}

func (p *pace) limit(o *op.Op, perMinute int) error {
	if p.reused {
		return nil
	}
	refused := o.LimitRate(p.subject, perMinute)
	if refusal.As(refused) == nil {
		return refused
	}
	var err error
	if p.reused, err = o.Tx.TakeReturnedUse(p.minute, perMinute); p.reused || err != nil {
		return err
	}
	return refused
}

// giveBack returns the use, if one was counted. Should that fail, the limit is one tighter for the rest of the minute.
func (p *pace) giveBack(ctx context.Context, core *op.Core) {
	if p.uses == nil {
		return
	}
	if n, err := p.uses(); err == nil {
		_ = core.Work(ctx, func(o *op.Op) error {
			o.Tx.ReturnUse(p.minute, n)
			return nil
		})
	}
}

package intake

import (
	"slices"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

// numbering is one attempt's work of giving a ticket its number.
type numbering struct {
	kept    *Issuer
	o       *op.Op
	step    *queue.Step
	service *queue.Service
	t       *queue.Ticket
	day     string
}

func (n *numbering) give(capped bool) error {
	if capped && n.service.DailyCap > 0 {
		return n.underCap()
	}
	return n.number(0)
}

// number draws unless an earlier attempt has, and skips numbers that live tickets of earlier days still hold.
// It answers table.ErrCapped if limit numbers are drawn already.
func (n *numbering) number(limit int) error {
	k, o, step, service, t := n.kept, n.o, n.step, n.service, n.t
	b := step.Branch
	draw := func(again bool) error {
		drawn, err := o.Tx.DrawNumber(b.ID, n.day, service.Prefix, limit, again)
		if err == nil {
			k.drawn, k.counter = drawn, n.day+service.Prefix
			step.Number(t, service, drawn.Number, drawn.TimeMs)
		}
		return err
	}
	if k.counter != n.day+service.Prefix {
		return draw(false)
	}
	step.Number(t, service, k.drawn.Number, k.drawn.TimeMs)
	// The commit finds a held number, so that the usual take spends no read on it. They come in runs: look before the next.
	for held := slices.Contains(o.Lost, store.NumberKey(b.ID, t.No())); held; {
		if err := draw(true); err != nil {
			return err
		}
		holder, err := store.Get[store.Ref](o.Tx, store.NumberKey(b.ID, t.No()))
		if err != nil {
			return err
		}
		held = holder != nil
	}
	return nil
}

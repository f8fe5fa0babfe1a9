package upkeep

import (
	"context"
	"errors"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/wire"
)

// Checkup tells an admin whether Redis answers for a branch's lines, and when the sweep last ran.
func (room Room) Checkup(ctx context.Context, req *op.Request, in *wire.BranchRef) (*wire.Checkup, error) {
	return op.Read(ctx, room.Core, req, op.OfBranch(in.BranchID), func(o *op.Op) (*wire.Checkup, error) {
		b, err := o.BranchFor(in.BranchID, queue.Admin)
		if err != nil {
			return nil, err
		}
		checkup := &wire.Checkup{}
		if checkup.Cache, err = cacheState(o, b); err != nil {
			return nil, err
		}
		sweptMs, err := o.Tx.SweptMs()
		if sweptMs != 0 {
			checkup.SweptSecondsAgo = new(max(o.NowMs-sweptMs, 0) / 1000)
		}
		return checkup, err
	})
}

// cacheState asks Redis as any read would. It answers only under the table's stamp, so "used" also shows that
// the dispatcher reaches it.
func cacheState(o *op.Op, b *queue.Branch) (string, error) {
	sets := o.Core.Order.Sets
	if sets == nil {
		return wire.CacheOff, nil
	}
	state, err := o.State(b.ID)
	if err != nil {
		return "", err
	}
	verdict := wire.CacheBehind
	for _, service := range b.Lines() {
		stamp := state.Stamps[service.Type]
		if stamp == "" {
			continue
		}
		_, _, failure := sets.Count(o.Tx.Context(), line.ID{BranchID: b.ID, Service: service.Type}, stamp, "")
		switch {
		case failure == nil:
			verdict = wire.CacheUsed
		case errors.Is(failure, line.ErrUntrusted):
			return wire.CacheBehind, nil
		default:
			return wire.CacheUnreachable, nil
		}
	}
	return verdict, nil
}

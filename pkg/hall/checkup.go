package hall

import (
	"context"
	"errors"

	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/wire"
)

// noteSweepEveryMs keeps one machine, which sweeps each second, from writing each second.
const noteSweepEveryMs = 30_000

// Checkup tells an admin whether Redis answers for a branch's lines, and when the sweep last ran.
func (h *Hall) Checkup(ctx context.Context, req *Request, in *wire.BranchRef) (*wire.Checkup, error) {
	return read(ctx, h, req, ofBranch(in.BranchID), func(o *op) (*wire.Checkup, error) {
		b, err := o.branchFor(in.BranchID, queue.Admin)
		if err != nil {
			return nil, err
		}
		checkup := &wire.Checkup{}
		if checkup.Cache, err = o.cacheState(b); err != nil {
			return nil, err
		}
		sweptMs, err := o.SweptMs()
		if sweptMs != 0 {
			checkup.SweptSecondsAgo = new(max(o.nowMs-sweptMs, 0) / 1000)
		}
		return checkup, err
	})
}

// cacheState asks Redis as any read would. It answers only under the table's stamp, so "used" also shows that
// the dispatcher reaches it.
func (o *op) cacheState(b *queue.Branch) (string, error) {
	sets := o.hall.parts.Sets
	if sets == nil {
		return wire.CacheOff, nil
	}
	state, err := o.state(b.ID)
	if err != nil {
		return "", err
	}
	verdict := wire.CacheBehind
	for _, service := range b.Lines() {
		stamp := state.Stamps[service.Type]
		if stamp == "" {
			continue
		}
		_, _, failure := sets.Count(o.Context(), line.ID{BranchID: b.ID, Service: service.Type}, stamp, "")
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

func (h *Hall) noteSweep(ctx context.Context) error {
	nowMs := h.Now().UnixMilli()
	if since := nowMs - h.sweepNotedMs.Load(); since >= 0 && since < noteSweepEveryMs {
		return nil
	}
	h.sweepNotedMs.Store(nowMs)
	return h.work(ctx, func(o *op) error {
		o.NoteSweep()
		return nil
	})
}

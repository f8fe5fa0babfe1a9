package hall

import (
	"context"
	"slices"
	"sync"

	"github.com/usher/usher/pkg/store"
)

// maxBurst is how many tasks' frames are sent together, which bounds the boards held in memory.
const maxBurst = 10

// Broadcast is the worker of LanePush. It sends first and deletes the task after, so a frame comes at least once.
func (h *Hall) Broadcast(ctx context.Context, messages []Message) error {
	parcels, unread := unpack(messages)
	var ending sync.WaitGroup
	for _, burst := range bursts(parcels) {
		unreached, err := h.broadcast(ctx, burst)
		for _, p := range burst {
			if err != nil {
				h.logFailure(p.Task, err)
			} else {
				ending.Go(func() { h.logFailure(p.Task, h.endPush(ctx, p, unreached)) })
			}
		}
	}
	ending.Wait()
	return unread
}

// bursts puts together the neighbouring tasks whose frames go to the same displays. A task for phones stands alone.
func bursts(parcels []parcel) (all [][]parcel) {
	for _, p := range parcels {
		last := len(all) - 1
		if last >= 0 && len(all[last]) < maxBurst && sameDisplays(all[last][0].Task, p.Task) {
			all[last] = append(all[last], p)
		} else {
			all = append(all, []parcel{p})
		}
	}
	return all
}

func sameDisplays(a, b store.Task) bool {
	return a.Kind == taskFrames && b.Kind == taskFrames && a.BranchID == b.BranchID && slices.Equal(a.Sockets, b.Sockets)
}

// broadcast returns the ids of the sockets that are still owed the burst.
func (h *Hall) broadcast(ctx context.Context, burst []parcel) (unreached []string, err error) {
	var posts []post
	err = h.retry(ctx, &Request{}, func(o *op) (err error) {
		if burst[0].Kind == taskPhones {
			posts, err = o.postsToPhones(burst[0])
		} else {
			posts, err = o.postsToDisplays(burst)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return h.postAll(ctx, posts, burst[0].Sockets), nil
}

// endPush deletes a task, or replaces it with one for only the sockets that it did not reach, so that a retry
// repeats nothing to the others. The new task goes on with the old one's count of attempts.
func (h *Hall) endPush(ctx context.Context, p parcel, unreached []string) error {
	switch len(unreached) {
	case 0:
		return h.drop(ctx, p.Task)
	case len(p.Sockets):
		// It is that task already, and the sweep will bring it back.
		return nil
	}
	return h.finish(ctx, p.Task, func(o *op) error {
		rest := p
		rest.ID, rest.Sockets = p.ID+"R", unreached
		rest.Task = o.AddTask(rest.Task, p.Body)
		if p.Sockets == nil {
			o.then(func() { h.send(o.Context(), []parcel{rest}, o.nowMs) })
		}
		return nil
	})
}

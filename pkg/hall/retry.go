package hall

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/table"
)

const (
	// patience bounds an operation with all its retries.
	patience = 10 * time.Second
	// maxFaults bounds the retries after errors that are not contention.
	maxFaults  = 4
	maxBackoff = 120 * time.Millisecond
)

// errStale is reads that contradict each other, because a commit fell between them.
var errStale = errors.New("hall: the state changed while it was read")

// retry makes attempts, each with a fresh op, until one succeeds, is refused, or time runs out.
// A caller that hangs up does not stop it: a commit is always followed up.
func (h *Hall) retry(ctx context.Context, req *Request, attempt func(o *op) error) error {
	limit := time.Now().Add(patience)
	if deadline, ok := ctx.Deadline(); ok && deadline.Before(limit) {
		limit = deadline
	}
	ctx, cancel := context.WithDeadline(context.WithoutCancel(ctx), limit)
	defer cancel()

	var lost []table.Key
	var counted rate
	for tries, faults := 0, 0; ; tries++ {
		o := h.begin(ctx, req)
		o.lost, o.rate = lost, counted
		err := attempt(o)
		lost, counted = nil, o.rate
		if err != nil && o.Err() != nil {
			// Whatever was concluded from a line that could not be read is void.
			err = o.Err()
		}
		failed, raced := errors.AsType[*table.ConditionError](err)
		switch {
		case err == nil, refusal.As(err) != nil, errors.Is(err, table.ErrInvalid), errors.Is(err, table.ErrNewerFormat):
			return err
		case raced:
			lost = failed.Failed
		case errors.Is(err, errStale), errors.Is(err, table.ErrBusy):
		default:
			if faults++; faults == maxFaults {
				return err
			}
		}
		select {
		case <-time.After(below(min(time.Millisecond<<min(tries, 10), maxBackoff))):
		case <-ctx.Done():
			return fmt.Errorf("gave up after %d tries: %w", tries+1, err)
		}
	}
}

// read runs an operation that changes nothing.
func read[T any](ctx context.Context, h *Hall, req *Request, first plan, run func(o *op) (T, error)) (answer T, err error) {
	err = h.retry(ctx, req, func(o *op) (err error) {
		first(o)
		if err := o.identify(); err != nil {
			return err
		}
		if answer, err = run(o); err != nil {
			return err
		}
		return o.Err()
	})
	return answer, err
}

// work runs a change that needs no receipt, because doing it again is harmless. Its actor is the timer.
func (h *Hall) work(ctx context.Context, run func(o *op) error) error {
	return h.retry(ctx, &Request{}, func(o *op) error {
		if err := run(o); err != nil {
			return err
		}
		if err := o.save(); err != nil {
			return err
		}
		if err := o.Commit(); err != nil {
			return err
		}
		o.followUp()
		return nil
	})
}

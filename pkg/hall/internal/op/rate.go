package op

import (
	"context"

	"github.com/usher/usher/pkg/refusal"
)

// rate is a request's one use of a limited subject. It outlasts an attempt, so that a retry is not counted again.
type rate struct {
	subject string
	uses    func() (int, error)
}

// StartRate begins to count the request's use of subject, for as long as ctx lasts. Call the result for the
// minute's uses. It is nil if an earlier call, or attempt, has begun the count.
func (o *Op) StartRate(ctx context.Context, subject string) (uses func() (int, error)) {
	if o.rate.subject == subject {
		return nil
	}
	o.rate = rate{subject, o.Core.Store.Begin(ctx, o.NowMs).StartRate(subject)}
	return o.rate.uses
}

// LimitRate counts a use of subject, and refuses beyond perMinute.
func (o *Op) LimitRate(subject string, perMinute int) error {
	o.StartRate(o.Tx.Context(), subject)
	uses, err := o.rate.uses()
	if err != nil {
		o.rate = rate{}
		return err
	}
	if uses <= perMinute {
		return nil
	}
	return o.RateLimited(perMinute)
}

// RateLimited is the refusal for the rest of this minute.
func (o *Op) RateLimited(perMinute int) error {
	wait := int(60 - o.NowMs/1000%60)
	return refusal.TooMany(wait, "refusal.rateLimited", "limit", perMinute, "seconds", wait)
}

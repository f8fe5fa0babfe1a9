package doctor

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/usher/usher/pkg/client"
	"github.com/usher/usher/pkg/wire"
)

// maxSweepAge is three of the schedule's minutes on AWS.
const maxSweepAge = 3 * time.Minute

// cache comes after the doctor's ticket has changed its line, which must then have reached Redis.
func (v *Visit) cache(ctx context.Context) error {
	return v.awaitCheckup(ctx, func(c client.Checkup) error {
		switch c.Cache {
		case wire.CacheOff:
			v.finding = "no Redis is set; the table counts the lines"
		case wire.CacheUsed:
			v.finding = "Redis answers for the line"
		case wire.CacheUnreachable:
			return errors.New("the hall cannot reach Redis")
		default:
			return errors.New("the line's changes do not reach Redis")
		}
		return nil
	})
}

func (v *Visit) sweep(ctx context.Context) error {
	return v.awaitCheckup(ctx, func(c client.Checkup) error {
		if c.SweptSecondsAgo == nil {
			return errors.New("no sweep has ever finished")
		}
		age := time.Duration(*c.SweptSecondsAgo) * time.Second
		if age > maxSweepAge {
			return fmt.Errorf("the last sweep was %s ago", age)
		}
		v.finding = fmt.Sprintf("it ran %s ago", age)
		return nil
	})
}

// awaitCheckup asks until judge is content, and else gives its last complaint.
func (v *Visit) awaitCheckup(ctx context.Context, judge func(client.Checkup) error) (complaint error) {
	for ; ; time.Sleep(pollEvery) {
		checkup, err := v.hall.Checkup(ctx, client.BranchRef{BranchID: v.BranchID})
		if err != nil && ctx.Err() != nil && complaint != nil {
			return complaint
		}
		if err != nil {
			return err
		}
		if complaint = judge(checkup); complaint == nil {
			return nil
		}
	}
}

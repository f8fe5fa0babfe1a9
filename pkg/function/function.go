// Package function puts a hall together from a Lambda function's environment, and runs one job of it.
// What the template does not give a function, such as the cache or a queue, its hall goes without.
package function

import (
	"context"
	"log/slog"
	"os"
	"time"

	"github.com/aws/aws-lambda-go/lambda"

	"github.com/usher/usher/pkg/aws/emf"
	"github.com/usher/usher/pkg/aws/gateway"
	"github.com/usher/usher/pkg/hall"
)

// Metrics beside the hall's own.
const (
	// MetricErrors counts the lines logged as errors.
	MetricErrors = "Errors"
	// MetricSweeps counts the sweeps that finished.
	MetricSweeps = "Sweeps"
)

// wrapUp is kept back from Lambda's deadline, to answer and to write the metrics.
const wrapUp = time.Second

// function is one process's log and metrics.
type function struct {
	log    *slog.Logger
	counts *emf.Counts
}

func newFunction() function {
	counts := &emf.Counts{Stack: os.Getenv("USHER_STACK")}
	// The functions share one log group, so each line says whose it is.
	log := slog.New(errorCounter{slog.NewJSONHandler(os.Stdout, nil), counts}).With("function", os.Getenv("USHER_FUNCTION"))
	return function{log, counts}
}

// hall ends the process if its settings are wrong, which Lambda reports as a failed start.
func (f function) hall(extras ...Part) *hall.Hall {
	parts := hall.Parts{Log: f.log, Count: f.counts.Add, SocketURL: SocketURL(), MaxFrameBytes: gateway.MaxFrameBytes}
	for _, add := range append([]Part{withTable}, extras...) {
		if err := add(&parts); err != nil {
			f.log.Error("cannot start", "cause", err)
			os.Exit(1)
		}
	}
	return hall.New(parts)
}

func run[In, Out any](f function, handle func(context.Context, In) (Out, error)) {
	lambda.StartHandlerFunc(func(ctx context.Context, in In) (Out, error) {
		if deadline, ok := ctx.Deadline(); ok {
			var cancel context.CancelFunc
			ctx, cancel = context.WithDeadline(ctx, deadline.Add(-wrapUp))
			defer cancel()
		}
		out, err := handle(ctx, in)
		if err != nil {
			f.counts.Add(MetricErrors, 1)
		}
		_ = f.counts.Flush(os.Stdout, time.Now())
		return out, err
	})
}

// errorCounter turns each error in the log into a count, since most never fail the invocation.
type errorCounter struct {
	slog.Handler
	counts *emf.Counts
}

func (c errorCounter) Handle(ctx context.Context, record slog.Record) error {
	if record.Level >= slog.LevelError {
		c.counts.Add(MetricErrors, 1)
	}
	return c.Handler.Handle(ctx, record)
}

func (c errorCounter) WithAttrs(attrs []slog.Attr) slog.Handler {
	return errorCounter{c.Handler.WithAttrs(attrs), c.counts}
}

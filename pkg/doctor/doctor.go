// Package doctor checks a running hall from outside, by taking one ticket through a branch of its own.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/usher/usher/pkg/client"
)

// Visit is one run of the checks.
type Visit struct {
	URL, AdminKey string
	// BranchID is the doctor's own branch, which it makes if need be.
	BranchID int64
	// Patience bounds each check.
	Patience time.Duration

	hall           *client.Client
	socketURL      string
	display, phone *websocket.Conn
	ticket         client.Ticket
	// finding is what the check under way has to say besides that it passed.
	finding string
}

type check struct {
	name string
	// after is the check that must have passed for this one to mean anything.
	after string
	run   func(*Visit, context.Context) error
	// advice is where to look if it fails.
	advice string
}

var checks = []check{
	{"api", "", (*Visit).health, "Check --url. A 503 means that the server or the function health cannot read the table."},
	{"pages", "api", (*Visit).pages, "A 429 or 503 on AWS means that Lambda's concurrency is used up: raise it. Else read the log of the function pages. Behind a proxy, pass it every path."},
	{"key", "api", (*Visit).key, "Set USHER_KEY to an admin key; `usher key --help` says how to make the first."},
	{"sign-in", "key", (*Visit).signIn, "Check the OIDC issuer. The log of the server or of the function oidc-flow has the cause."},
	{"set-aside tasks", "key", (*Visit).setAside, "See set-aside-tasks in docs/alarms.md."},
	{"branch", "key", (*Visit).branch, "Read the log of the function put-branch, or choose another --branch."},
	{"take", "branch", (*Visit).take, "Read the logs of the functions take-ticket and get-ticket."},
	{"socket", "take", (*Visit).socket, "Check SocketDomain and its DNS record, or --public-url and that the proxy passes WebSocket upgrades."},
	{"watch", "socket", (*Visit).watch, "Read the log of the function socket-message."},
	{"call", "take", (*Visit).call, "Read the log of the function call-next."},
	{"push", "watch+call", (*Visit).push, "Follow the events queue, the function dispatch, the push queue and the function broadcast."},
	{"timeout", "call", (*Visit).timeout, "Follow the timers queue and the function timeout."},
	{"cancel", "take", (*Visit).cancel, "Read the log of the function cancel-ticket."},
	{"cache", "take", (*Visit).cache, "Look for \"redis failed\" in the log; see redis-fallback in docs/alarms.md."},
	{"sweep", "branch", (*Visit).sweep, "A new stack's first sweep comes within a minute. After that, see sweep-stopped in docs/alarms.md."},
}

// Run prints a line for each check, and returns an error that names those that failed.
func (v *Visit) Run(ctx context.Context, out io.Writer) (err error) {
	if v.hall, err = client.New(v.URL, v.AdminKey); err != nil {
		return err
	}
	defer v.hangUp()
	passed := map[string]bool{"": true}
	var failed []string
	for _, c := range checks {
		if first, second, _ := strings.Cut(c.after, "+"); !passed[first] || !passed[second] {
			fmt.Fprintf(out, "skip  %s\n", c.name)
			continue
		}
		start := time.Now()
		v.finding = ""
		if err := v.attempt(ctx, c); err != nil {
			fmt.Fprintf(out, "FAIL  %-16s %v\n      %s\n", c.name, err, c.advice)
			failed = append(failed, c.name)
			continue
		}
		passed[c.name] = true
		took := fmt.Sprintf("%d ms", time.Since(start).Milliseconds())
		fmt.Fprintln(out, strings.TrimSpace(fmt.Sprintf("ok    %-16s %-9s %s", c.name, took, v.finding)))
	}
	if len(failed) > 0 {
		return fmt.Errorf("failed: %s", strings.Join(failed, ", "))
	}
	return nil
}

func (v *Visit) attempt(ctx context.Context, c check) error {
	ctx, cancel := context.WithTimeout(ctx, v.Patience)
	defer cancel()
	err := c.run(v, ctx)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fmt.Errorf("after %s: %w", v.Patience, err)
	}
	return err
}

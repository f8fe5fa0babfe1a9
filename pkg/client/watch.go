package client

import (
	"context"
	"encoding/json"
	"iter"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// WatchBoard yields a branch's board at once, and again at each change, until ctx ends or the loop breaks.
//
// It reconnects by itself, drops pushes that come out of order, and also fetches the board every RefreshEvery,
// so it keeps up even where no socket can be opened. A board too large to be pushed is fetched at each change.
// An error is the last thing it yields: the first fetch failed, the hall refuses the caller for good, or ctx ended.
func (c *Client) WatchBoard(ctx context.Context, branchID int64) iter.Seq2[Board, error] {
	return subject[Board]{
		client: c,
		hello:  socketMessage{Action: "follow", BranchID: branchID, Key: c.key, Compact: true},
		fetch:  func(ctx context.Context) (Board, error) { return c.GetBoard(ctx, BranchRef{BranchID: branchID}) },
		in:     func(f frame) json.RawMessage { return f.Board },
		rank:   func(b Board, _ int64) []int64 { return []int64{b.Seq} },
		branch: func(b Board) int64 { return b.BranchID },
		over:   func(Board) bool { return false },
	}.watch(ctx)
}

// WatchTicket is WatchBoard for one ticket and its place. It ends after yielding a ticket that is no longer live.
// Call it with the ticket's token, or a key that may read the ticket.
func (c *Client) WatchTicket(ctx context.Context, ticketID int64) iter.Seq2[Ticket, error] {
	return subject[Ticket]{
		client: c,
		hello:  socketMessage{Action: "watch", TicketID: ticketID, TicketToken: c.key, Language: c.watchLanguage()},
		fetch:  func(ctx context.Context) (Ticket, error) { return c.GetTicket(ctx, TicketRef{TicketID: ticketID}) },
		in: func(f frame) json.RawMessage {
			if f.Type != "TICKET_UPDATE" {
				return nil
			}
			return f.Data
		},
		// A place changes without a new version, so the frame's number breaks the tie.
		rank:   func(t Ticket, seq int64) []int64 { return []int64{t.Version, seq} },
		branch: func(t Ticket) int64 { return t.BranchID },
		over:   func(t Ticket) bool { return !t.Live },
	}.watch(ctx)
}

// watchLanguage keeps pushes in the language of fetches, where they would default to the branch's.
func (c *Client) watchLanguage() string {
	if c.options.Language == "" {
		return "en"
	}
	return c.options.Language
}

// subject is something that can be both fetched and pushed.
type subject[T any] struct {
	client *Client
	hello  socketMessage
	fetch  func(context.Context) (T, error)
	in     func(frame) json.RawMessage
	rank   func(value T, seq int64) []int64
	branch func(T) int64
	over   func(T) bool
}

// sighting is a value that was pushed or fetched, or the error that ends a watch.
type sighting[T any] struct {
	value  T
	err    error
	pushed bool
	seq    int64
	// pushesBefore is how many pushes had been accepted when a fetch began.
	pushesBefore int64
}

type watch[T any] struct {
	subject[T]
	sightings chan sighting[T]
	// behind asks for a fetch. It holds one request, so those that come during a fetch cause one more.
	behind chan struct{}
	pushes atomic.Int64
}

func (s subject[T]) watch(ctx context.Context) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		first, err := s.fetch(ctx)
		if !yield(first, err) || err != nil || s.over(first) {
			return
		}
		w := &watch[T]{subject: s, sightings: make(chan sighting[T]), behind: make(chan struct{}, 1)}
		var sources sync.WaitGroup
		defer sources.Wait()
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		sources.Go(func() { w.listen(ctx, s.branch(first)) })
		sources.Go(func() { w.refresh(ctx) })
		w.choose(ctx, first, yield)
	}
}

// choose takes a push unless it ranks below what is shown. It takes a fetch whatever its rank, which is
// how a restored backup gets through, unless a push that ranks no lower overtook it on the way.
func (w *watch[T]) choose(ctx context.Context, shown T, yield func(T, error) bool) {
	for rank := w.rank(shown, 0); !w.over(shown); {
		var seen sighting[T]
		select {
		case seen = <-w.sightings:
		case <-ctx.Done():
			seen.err = ctx.Err()
		}
		order := slices.Compare(w.rank(seen.value, seen.seq), rank)
		switch {
		case seen.err != nil:
			yield(shown, seen.err)
			return
		case seen.pushed && order >= 0:
			w.pushes.Add(1)
		case seen.pushed || seen.pushesBefore != w.pushes.Load() && order <= 0:
			continue
		}
		rank = w.rank(seen.value, seen.seq)
		if !reflect.DeepEqual(seen.value, shown) && !yield(seen.value, nil) {
			return
		}
		shown = seen.value
	}
}

// refresh also fetches after each new subscription, to cover what happened while there was none,
// and after news that came without the value.
func (w *watch[T]) refresh(ctx context.Context) {
	for {
		select {
		case <-time.After(w.client.options.RefreshEvery):
		case <-w.behind:
		case <-ctx.Done():
			return
		}
		seen := sighting[T]{pushesBefore: w.pushes.Load()}
		seen.value, seen.err = w.fetch(ctx)
		// Only Usher's own refusal is final: a proxy or a captive portal may answer anything for a while.
		if seen.err == nil || (ErrorName(seen.err) != "" && !mayPass(seen.err)) {
			w.report(ctx, seen)
		} else if ctx.Err() == nil {
			w.client.options.OnTrouble(seen.err)
		}
	}
}

func (w *watch[T]) listen(ctx context.Context, branchID int64) {
	w.client.keepSocket(ctx, branchID, w.hello, func(f frame, first bool) {
		seen := sighting[T]{pushed: true, seq: f.Seq}
		raw := w.in(f)
		carried := raw != nil && string(raw) != "null" && json.Unmarshal(raw, &seen.value) == nil
		if carried {
			w.report(ctx, seen)
		}
		if (first || !carried && f.Type != "PONG") && len(w.behind) == 0 {
			w.behind <- struct{}{}
		}
	})
}

func (w *watch[T]) report(ctx context.Context, seen sighting[T]) {
	select {
	case w.sightings <- seen:
	case <-ctx.Done():
	}
}

// Package zset keeps the lines in Redis sorted sets.
package zset

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/queue"
)

const (
	// callTimeout is the longest a request waits for Redis.
	callTimeout = 300 * time.Millisecond
	// firstCallTimeout also covers TLS, signing in and learning the cluster's slots.
	firstCallTimeout = time.Second
	// rest is how long Redis is left alone after a failure.
	rest = 2 * time.Second
)

var errResting = errors.New("zset: redis failed a moment ago")

// Sets is a line.ZSets.
type Sets struct {
	// Home names the table that these lines are copied from. A copy or a restore of that table starts with the same
	// stamps and then goes its own way, so Redis holds each stamp together with its home, and trusts it for no other.
	Home string

	client redis.UniversalClient
	log    *slog.Logger
	// restUntil is in Unix nanoseconds; 0 while Redis works.
	restUntil atomic.Int64
	probing   atomic.Bool
	tried     atomic.Bool
}

// Open connects, when first used, to a redis:// or rediss:// URL. cluster is for ElastiCache Serverless and the like.
func Open(url string, cluster bool, log *slog.Logger) (*Sets, error) {
	o, err := redis.ParseURL(url)
	if err != nil {
		// The cause would quote the URL, password and all.
		return nil, errors.New("the Redis URL should look like redis://HOST:PORT or rediss://USER:PASSWORD@HOST:PORT")
	}
	return New(redis.NewUniversalClient(&redis.UniversalOptions{
		Addrs: []string{o.Addr}, Username: o.Username, Password: o.Password, DB: o.DB, TLSConfig: o.TLSConfig,
		IsClusterMode: cluster, Protocol: 2, DisableIdentity: true,
		ContextTimeoutEnabled: true, MaxRetries: -1, DialerRetries: 1, DialTimeout: time.Second,
	}), log), nil
}

// New uses a client, which should honour context deadlines and not retry.
func New(client redis.UniversalClient, log *slog.Logger) *Sets {
	return &Sets{client: client, log: log}
}

// Close ends the connections.
func (s *Sets) Close() error { return s.client.Close() }

func keys(id line.ID) []string {
	suffix := fmt.Sprintf(":{%d}:%s", id.BranchID, id.Service)
	return []string{"queue:waiting" + suffix, "queue:members" + suffix, "queue:left" + suffix, "queue:meta" + suffix}
}

// own is a stamp as Redis holds it. A line that has no stamp has none here either.
func (s *Sets) own(stamp string) string {
	if stamp == "" {
		return ""
	}
	return stamp + "@" + s.Home
}

// run fails at once while Redis rests. After the rest one caller tries it, and the others still do not wait.
func (s *Sets) run(ctx context.Context, script *redis.Script, id line.ID, args ...any) (*redis.Cmd, error) {
	if until := s.restUntil.Load(); until != 0 {
		if time.Now().UnixNano() < until || !s.probing.CompareAndSwap(false, true) {
			return nil, errResting
		}
		defer s.probing.Store(false)
	}
	timeout := callTimeout
	if !s.tried.Load() {
		timeout = firstCallTimeout
		defer s.tried.Store(true)
	}
	call, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	cmd := script.Run(call, s.client, keys(id), args...)
	err := cmd.Err()
	switch {
	case err == nil, errors.Is(err, redis.Nil):
		if s.restUntil.Swap(0) != 0 {
			s.log.Info("redis is back")
		}
		if err != nil {
			return nil, line.ErrUntrusted
		}
	case ctx.Err() == nil && s.restUntil.Swap(time.Now().Add(rest).UnixNano()) == 0:
		s.log.Warn("redis failed; answering from the table", "error", err)
	}
	return cmd, err
}

func withMembers(members []line.Member, args ...any) []any {
	for _, m := range members {
		args = append(args, queue.IDText(m.TicketID), m.Version, string(m.Place))
	}
	return args
}

// Count implements line.ZSets.
func (s *Sets) Count(ctx context.Context, id line.ID, stamp string, place queue.Place) (ahead, waiting int, err error) {
	cmd, err := s.run(ctx, countScript, id, s.own(stamp), string(place))
	if err != nil {
		return 0, 0, err
	}
	counts, err := cmd.Int64Slice()
	if err != nil {
		return 0, 0, err
	}
	return int(counts[0]), int(counts[1]), nil
}

// Front implements line.ZSets.
func (s *Sets) Front(ctx context.Context, id line.ID, stamp string, n int) ([]line.Member, error) {
	cmd, err := s.run(ctx, frontScript, id, s.own(stamp), n)
	if err != nil {
		return nil, err
	}
	pairs, err := cmd.StringSlice()
	var members []line.Member
	for i := 0; i+1 < len(pairs); i += 2 {
		m := line.Member{Place: queue.Place(pairs[i])}
		m.TicketID = m.Place.TicketID()
		// A place that its own record does not name keeps version 0, which no ticket ever had.
		if version, place, _ := strings.Cut(pairs[i+1], " "); place == pairs[i] {
			m.Version, _ = strconv.ParseInt(version, 10, 64)
		}
		members = append(members, m)
	}
	return members, err
}

// Write implements line.ZSets.
func (s *Sets) Write(ctx context.Context, id line.ID, stamp string, members []line.Member) error {
	_, err := s.run(ctx, writeScript, id, withMembers(members, s.own(stamp))...)
	return err
}

// Advance implements line.ZSets.
func (s *Sets) Advance(ctx context.Context, id line.ID, stamp, next string, members []line.Member) error {
	_, err := s.run(ctx, advanceScript, id, withMembers(members, s.own(stamp), s.own(next))...)
	return err
}

// Rebuild implements line.ZSets.
func (s *Sets) Rebuild(ctx context.Context, id line.ID, stamp string, pages iter.Seq2[[]line.Member, error]) error {
	stamp, mark := s.own(stamp), rand.Text()
	if _, err := s.run(ctx, resetScript, id, stamp, mark); err != nil {
		return err
	}
	for page, err := range pages {
		if err != nil {
			return err
		}
		next := rand.Text()
		if _, err := s.run(ctx, pageScript, id, withMembers(page, stamp, mark, next)...); err != nil {
			return err
		}
		mark = next
	}
	_, err := s.run(ctx, pageScript, id, stamp, mark, "")
	return err
}

// Distrust implements line.ZSets.
func (s *Sets) Distrust(ctx context.Context, id line.ID) error {
	_, err := s.run(ctx, distrustScript, id)
	return err
}

package faults

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/usher/usher/pkg/store/storetest"
	"github.com/usher/usher/pkg/table"
)

// Median times, and what one partition serves in a second.
const (
	readTime        = 5 * time.Millisecond
	putTime         = 8 * time.Millisecond
	transactionTime = 25 * time.Millisecond
	partitionWrites = 1000
	partitionReads  = 3000
)

var errTimeout = errors.New("the table did not answer in time")

// simTable behaves like DynamoDB at its worst.
type simTable struct {
	w *world
	// witness sees each commit at the moment that decides it, and its result is called once all of it can be read.
	witness func(inv *invocation, writes []table.Write) (visible func())
	// releaseOne is the share of the tickets' commits that a function of release 1 makes, as during an upgrade.
	releaseOne float64

	mu         sync.Mutex
	partitions map[string][]table.Item
	counters   map[table.Key]*counter
	locked     map[table.Key]bool
	second     time.Duration
	spent      map[string]int
}

type counter struct{ number, counted, timeMs int64 }

func newSimTable(w *world) *simTable {
	return &simTable{w: w, partitions: map[string][]table.Item{}, counters: map[table.Key]*counter{}, locked: map[table.Key]bool{}}
}

func (t *simTable) leg(c *call, median time.Duration, share int) {
	if t.w.tripTime > 0 {
		time.Sleep(t.w.tripTime / time.Duration(share))
	}
	c.wait(median / time.Duration(share))
}

// trip is a call whose effect falls at one moment, half way.
func (t *simTable) trip(ctx context.Context, what string, median time.Duration, effect func(c *call) error) error {
	c, err := t.w.dial(ctx, what)
	if err != nil {
		return err
	}
	t.leg(c, median, 2)
	if err := c.survives(); err != nil {
		return err
	}
	if err = table.ErrBusy; !c.befalls("throttle", c.throttle) {
		t.mu.Lock()
		err = effect(c)
		t.mu.Unlock()
	}
	t.leg(c, median, 2)
	if c.befalls("unheard answer", c.unheard) {
		return errTimeout
	}
	if dead := c.survives(); dead != nil {
		return dead
	}
	return err
}

func units(bytes, unit int) int { return max((bytes+unit-1)/unit, 1) }

// size counts the attribute names and numbers too.
func size(item table.Item) int { return len(item.PK) + len(item.SK) + len(item.Data) + 30 }

// spend takes units from a partition's allowance for this second.
func (t *simTable) spend(allowance string, units, limit int) error {
	if second := t.w.elapsed().Truncate(time.Second); second != t.second || t.spent == nil {
		t.second, t.spent = second, map[string]int{}
	}
	if t.spent[allowance] >= limit {
		return table.ErrBusy
	}
	t.spent[allowance] += units
	return nil
}

func (t *simTable) spendRead(pk string, items ...table.Item) error {
	bytes := 0
	for _, item := range items {
		bytes += size(item)
	}
	t.w.count(func(b *bill) { b.readUnits += units(bytes, 4096) })
	return t.spend("r"+pk, units(bytes, 4096), partitionReads)
}

func (t *simTable) find(key table.Key) (int, bool) {
	return slices.BinarySearchFunc(t.partitions[key.PK], key.SK, func(item table.Item, sk string) int { return strings.Compare(item.SK, sk) })
}

func (t *simTable) peek(key table.Key) (table.Item, bool) {
	if i, found := t.find(key); found {
		return t.partitions[key.PK][i], true
	}
	return table.Item{}, false
}

func (t *simTable) Get(ctx context.Context, key table.Key) (item table.Item, err error) {
	err = t.trip(ctx, "get"+key.PK+key.SK, readTime, func(*call) error {
		var found bool
		item, found = t.peek(key)
		if err := t.spendRead(key.PK, item); err != nil || found {
			return err
		}
		return table.ErrNotFound
	})
	return item, err
}

func (t *simTable) Query(ctx context.Context, r table.Range) (items []table.Item, err error) {
	if err := r.Check(); err != nil {
		return nil, err
	}
	err = t.trip(ctx, "query"+r.PK+r.After+r.Before, readTime, func(*call) error {
		items = slices.DeleteFunc(slices.Clone(t.partitions[r.PK]), func(item table.Item) bool { return !r.Holds(item.SK) })
		if r.Descending {
			slices.Reverse(items)
		}
		if r.Limit > 0 {
			items = items[:min(r.Limit, len(items))]
		}
		return t.spendRead(r.PK, items...)
	})
	if err != nil {
		return nil, err
	}
	return items, nil
}

func (t *simTable) Count(ctx context.Context, r table.Range) (int, error) {
	r.Limit = 0
	items, err := t.Query(ctx, r)
	return len(items), err
}

// Draw takes a second trip where the counter's time is ahead of the caller's, as the DynamoDB adapter does.
func (t *simTable) Draw(ctx context.Context, d table.Draw) (drawn table.Drawn, err error) {
	errBehind := errors.New("behind")
	for _, first := range []bool{true, false} {
		err = t.trip(ctx, "draw"+d.Key.PK, putTime, func(*call) error {
			t.w.count(func(b *bill) { b.writeUnits++ })
			if t.counters[d.Key] == nil {
				t.counters[d.Key] = &counter{}
			}
			c := t.counters[d.Key]
			switch err := t.spend("w"+d.Key.PK, 1, partitionWrites); {
			case err != nil:
				return err
			case first && c.timeMs > d.NowMs:
				return errBehind
			case d.Again:
			case d.Cap > 0 && c.counted >= d.Cap:
				return table.ErrCapped
			default:
				c.counted++
			}
			c.number, c.timeMs = c.number+1, max(c.timeMs, d.NowMs)
			drawn = table.Drawn{Number: c.number, TimeMs: c.timeMs}
			return nil
		})
		if !errors.Is(err, errBehind) {
			break
		}
	}
	return drawn, err
}

// Commit locks its items, so that an overlapping commit is cancelled, and then shows its writes in two halves.
func (t *simTable) Commit(ctx context.Context, writes []table.Write) error {
	if err := table.CheckWrites(writes); err != nil {
		return err
	}
	writes = slices.SortedFunc(slices.Values(writes), func(a, b table.Write) int { return strings.Compare(a.Item.PK+a.Item.SK, b.Item.PK+b.Item.SK) })
	c, err := t.w.dial(ctx, "commit"+writes[0].Item.PK+writes[0].Item.SK)
	if err != nil {
		return err
	}
	if old, differs := storetest.AsReleaseOne(writes); differs && c.befalls("commit by release 1", t.releaseOne) {
		// The function dies with its commit, since its own message would still have this release's event.
		_ = t.transact(c, old)
		c.death = 1
		return c.survives()
	}
	if c.befalls("commit that lands after its timeout", c.unheard) {
		t.w.running.Go(func() {
			c.wait(time.Second)
			_ = t.transact(c, writes)
		})
		return errTimeout
	}
	if err := t.transact(c, writes); err != nil {
		return err
	}
	if c.befalls("commit that succeeds and reports a timeout", c.unheard) {
		return errTimeout
	}
	return c.survives()
}

func (t *simTable) transact(c *call, writes []table.Write) error {
	median := transactionTime
	if len(writes) == 1 {
		median = putTime
	}
	t.leg(c, median, 4)
	if err := c.survives(); err != nil {
		return err
	}
	visible, err := t.prepare(c, writes)
	t.leg(c, median, 4)
	if err != nil {
		return err
	}
	c.Shuffle(len(writes), func(i, j int) { writes[i], writes[j] = writes[j], writes[i] })
	t.apply(writes[:len(writes)/2])
	t.leg(c, median, 4)
	t.apply(writes[len(writes)/2:])
	visible()
	t.leg(c, median, 4)
	return nil
}

func (t *simTable) prepare(c *call, writes []table.Write) (visible func(), err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if c.befalls("throttle", c.throttle) {
		return nil, table.ErrBusy
	}
	var failed []table.Key
	for _, w := range writes {
		was, found := t.peek(w.Item.Key)
		cost := units(max(size(was), size(w.Item)), 1024) * min(len(writes), 2)
		t.w.count(func(b *bill) { b.writeUnits += cost })
		if t.locked[w.Item.Key] {
			c.befalls("conflict", 1)
			err = table.ErrBusy
		}
		if busy := t.spend("w"+w.Item.PK, cost, partitionWrites); busy != nil {
			err = busy
		}
		if (w.If == table.IfAbsent && found) || (w.If == table.IfPresent && !found) || (w.If == table.IfVersion && (!found || was.Version != w.Expect)) {
			failed = append(failed, w.Item.Key)
		}
	}
	if err != nil {
		return nil, err
	}
	if failed != nil {
		return nil, &table.ConditionError{Failed: failed}
	}
	for _, w := range writes {
		t.locked[w.Item.Key] = true
	}
	seen := func() {}
	if t.witness != nil {
		seen = t.witness(c.inv, writes)
	}
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		for _, w := range writes {
			delete(t.locked, w.Item.Key)
		}
		seen()
	}, nil
}

func (t *simTable) apply(writes []table.Write) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, w := range writes {
		items := t.partitions[w.Item.PK]
		switch i, found := t.find(w.Item.Key); {
		case w.Delete && found:
			items = slices.Delete(items, i, i+1)
		case w.Delete:
		case found:
			items[i] = w.Item
		default:
			items = slices.Insert(items, i, w.Item)
		}
		t.partitions[w.Item.PK] = items
	}
}

package hall_test

import (
	"fmt"
	"net/netip"
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/local"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

func behindAProxy(_ testing.TB, _ *halltest.Hall, config *local.Config) {
	config.Options.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
}

// phoneAt is a caller without a key, at the nth address.
func phoneAt(b halltest.Branch, n int) halltest.Branch {
	return b.By(b.As("").With("X-Forwarded-For", fmt.Sprint("198.51.100.", n)))
}

func once(b halltest.Branch, n int) halltest.Branch {
	return b.By(b.With("Idempotency-Key", fmt.Sprint("sixteen-letters-", b.ID, "-", n)))
}

func TestTicketsSetAsideLeaveRoomForOtherPhones(t *testing.T) {
	_, b := open(t, M{"maxAnonymousLive": 2})
	phone := b.By(b.As(""))
	first := phone.TakeMany("GENERAL", 2)
	for _, action := range []string{"miss", "park"} {
		phone.Take("GENERAL").Refused(429, "RATE_LIMITED")
		b.Window(1, "call-next").OK()
		b.Window(1, action).OK()
		phone.Take("GENERAL").OK()
	}
	// Coming back is never refused, and counts again.
	b.Act(first[0], "requeue").OK()
	serve(b, 1, 1)
	phone.Take("GENERAL").Refused(429, "RATE_LIMITED")
	serve(b, 1, 1)
	phone.Take("GENERAL").OK()
}

func TestASlotThatReleaseOneLeftWithAMissedTicketIsNotCounted(t *testing.T) {
	h, b := open(t, M{"maxAnonymousLive": 1})
	phone := b.By(b.As(""))
	id := phone.Take("GENERAL").OK().ID()
	b.Window(1, "call-next").OK()
	b.Window(1, "miss").OK()

	tx := store.New(h.Table).Begin(t.Context(), h.Now().UnixMilli())
	branch, _ := tx.Branch(b.ID)
	missed, _ := tx.Ticket(id)
	missed.Claim, missed.IdleClaim = &queue.Claim{Holder: store.AnonymousHolder(b.ID)}, nil
	tx.SaveTicket(branch, missed)
	same(t, tx.Commit(), nil)

	phone.Take("GENERAL").OK()
	phone.Take("GENERAL").Refused(429, "RATE_LIMITED")
	b.Act(id, "requeue").OK()
}

func TestByDefaultACrowdGetsInAndAScriptDoesNotShutOthersOut(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t, behindAProxy)
	b := h.NewBranch(nil)
	from := func(address, n int) string {
		return fmt.Sprint(atOnce(n, func(int) *halltest.Answer { return phoneAt(b, address).Take("GENERAL") }))
	}
	same(t, from(1, 40), "map[:40]")
	same(t, from(2, 70), "map[:60 RATE_LIMITED:10]")
	h.Tick(time.Minute)
	same(t, from(2, 50), "map[:40 RATE_LIMITED:10]")
	h.Tick(time.Minute)
	phoneAt(b, 2).Take("GENERAL").Refused(429, "RATE_LIMITED", "this network")
	phoneAt(b, 1).Take("GENERAL").OK()
	phoneAt(b, 3).Take("GENERAL").OK()
}

func TestAReplayedTakeIsNotCounted(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		b := h.NewBranch(M{"rules": M{"anonymousTakesPerMinute": 3}})
		phone := b.By(b.As(""))
		for range 6 {
			once(phone, 0).Take("GENERAL").OK().Has(M{"ticketNo": "A001"})
		}
		counts := atOnce(6, func(i int) *halltest.Answer { return once(phone, 1+i).Take("GENERAL") })
		same(t, fmt.Sprint(counts), "map[:2 RATE_LIMITED:4]")
		once(phone, 0).Take("GENERAL").OK().Has(M{"ticketNo": "A001"})
		b.Take("GENERAL").OK().Has(M{"ticketNo": "A004"})
	})
}

package main

import (
	"os"
	"testing"

	"github.com/usher/usher/pkg/halltest"
)

// The line is longer than one read of its front, so that its counts come from Redis.
func TestACopyOfTheDataOnTheSameRedisLeavesTheCountsRight(t *testing.T) {
	t.Parallel()
	data, copied, redis := t.TempDir(), t.TempDir(), halltest.StartRedis(t).URL
	p := startServer(t, "--data", data, "--redis", redis)
	b := p.NewBranch(nil)
	ids := b.TakeMany("GENERAL", 30)
	p.stop()
	if err := os.CopyFS(copied, os.DirFS(data)); err != nil {
		t.Fatal(err)
	}

	original := b.By(startServer(t, "--data", data, "--redis", redis).Caller)
	trial := b.By(startServer(t, "--data", copied, "--redis", redis).Caller)
	for round := 1; round <= 3; round++ {
		trial.TakeMany("GENERAL", 2)
		trial.Act(ids[round], "cancel").OK()
		original.Ticket(ids[29]).Has(M{"ahead": 29, "waitingCount": 29 + round})
		original.Take("GENERAL").OK().Has(M{"ahead": 29 + round})
		trial.Ticket(ids[29]).Has(M{"ahead": 29 - round, "waitingCount": 30 + round})
	}
}

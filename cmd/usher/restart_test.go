package main

import (
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
)

func TestTheSocketsOfAKilledServerLeaveRoomForDisplays(t *testing.T) {
	t.Parallel()
	flags := []string{"--data", t.TempDir(), "--max-displays", "2"}
	p := startServer(t, flags...)
	b := p.NewBranch(nil)
	for range 2 {
		b.Display()
		b.Display()
		p.kill()
		p = startServer(t, flags...)
		b = b.By(p.Caller)
	}
	display := b.Display()
	b.Take("GENERAL").OK()
	display.Until("QUEUE_TAKEN")
}

func TestTheAdminKeyOfTheEnvironmentKeepsItsCreateTime(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	p := startServer(t, "--data", data)
	created := p.Get("/keys/self").OK().Str("createTime")
	p.stop()
	halltest.Eventually(t, "that second is over", func() bool { return time.Now().UTC().Format(time.RFC3339) > created })
	startServer(t, "--data", data).Get("/keys/self").OK().Has(M{"createTime": created})
}

package halltest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/usher/usher/pkg/wire"
)

// anHourAgo, in Shanghai, starts the day of a branch in real time, so that numbering never restarts under a test.
var anHourAgo = time.Now().Add(-time.Hour).In(time.FixedZone("", 8*60*60)).Format("15:04")

// Branch is a caller at one branch.
type Branch struct {
	Caller
	ID int64
}

// Description is the demo's layout, with changes laid over its top level.
func Description(changes M) M {
	description := M{
		"name": "Riverside", "timeZone": "Asia/Shanghai", "remoteJoin": "open",
		"services": []M{
			{"serviceType": "GENERAL", "name": "General", "prefix": "A"},
			{"serviceType": "VIP", "name": "VIP", "prefix": "V"},
			{"serviceType": "REPAIR", "name": "Repairs", "prefix": "R"},
		},
		"windows": []M{
			{"windowId": 1, "serviceTypes": []string{"GENERAL"}}, {"windowId": 2, "serviceTypes": []string{"GENERAL"}},
			{"windowId": 3, "serviceTypes": []string{"VIP"}}, {"windowId": 4, "serviceTypes": []string{"REPAIR"}},
		},
	}
	maps.Copy(description, changes)
	return description
}

// NewBranch puts Description(changes) under an id of its own, so that tests can share a hall and a Redis.
func (c Caller) NewBranch(changes M) Branch {
	c.T.Helper()
	b := Branch{Caller: c, ID: 10_000 + rand.Int64N(1<<40)}
	b.Describe(changes).OK()
	return b
}

// By is the same branch for another caller.
func (b Branch) By(c Caller) Branch { return Branch{Caller: c, ID: b.ID} }

// Staffed is the same branch for a new manager, clerk, kiosk or display key of its own.
func (b Branch) Staffed(role string) Branch {
	b.T.Helper()
	return b.By(b.Mint(M{"role": role, "name": "Test " + role, "branchId": b.ID}))
}

// Describe puts Description(changes).
func (b Branch) Describe(changes M) *Answer {
	b.T.Helper()
	if b.realTime {
		changes = merged(M{"dayStartsAt": anHourAgo}, []M{changes})
	}
	return b.Do(http.MethodPut, fmt.Sprintf("%s/branches/%d", wire.Prefix, b.ID), Description(changes))
}

func merged(base M, extras []M) M {
	for _, extra := range extras {
		maps.Copy(base, extra)
	}
	return base
}

// Send posts the branch's id with further fields.
func (b Branch) Send(path string, extras ...M) *Answer {
	b.T.Helper()
	return b.Post(path, merged(M{"branchId": b.ID}, extras))
}

// Take asks for a ticket.
func (b Branch) Take(serviceType string, extras ...M) *Answer {
	b.T.Helper()
	return b.Send("/tickets/take", merged(M{"serviceType": serviceType}, extras))
}

// TakeMany takes n tickets, and returns their ids.
func (b Branch) TakeMany(serviceType string, n int) []int64 {
	b.T.Helper()
	ids := make([]int64, n)
	for i := range ids {
		ids[i] = b.Take(serviceType).OK().ID()
	}
	return ids
}

// Window does one of the actions under /windows.
func (b Branch) Window(windowID int, action string, extras ...M) *Answer {
	b.T.Helper()
	return b.Send("/windows/"+action, merged(M{"windowId": windowID}, extras))
}

// Act does one of the actions under /tickets.
func (c Caller) Act(ticketID int64, action string, extras ...M) *Answer {
	c.T.Helper()
	return c.Post("/tickets/"+action, merged(M{"ticketId": ticketID}, extras))
}

// Ticket gets a ticket.
func (c Caller) Ticket(ticketID int64) *Answer {
	c.T.Helper()
	return c.Get("/tickets/%d", ticketID).OK()
}

// ID is the ticketId of a ticket.
func (v Value) ID() int64 { return v.Int("ticketId") }

// Board gets the board.
func (b Branch) Board() *Answer {
	b.T.Helper()
	return b.Get("/board?branchId=%d", b.ID).OK()
}

// Line is a service's waiting numbers in calling order, with spaces between.
func (b Branch) Line(serviceType string) string {
	b.T.Helper()
	return b.Get("/tickets?branchId=%d&serviceType=%s&status=WAITING&limit=1000", b.ID, serviceType).OK().Column("items", "ticketNo")
}

// LineIs ends the test unless Line is that.
func (b Branch) LineIs(serviceType, want string) {
	b.T.Helper()
	if got := b.Line(serviceType); got != want {
		b.T.Fatalf("line %s is %q, want %q", serviceType, got, want)
	}
}

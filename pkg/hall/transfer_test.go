package hall_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
)

func withUrgentRepairs(h *halltest.Hall, rules M) halltest.Branch {
	return h.NewBranch(M{
		"rules":    rules,
		"services": []M{{"serviceType": "GENERAL", "prefix": "A"}, {"serviceType": "REPAIR", "prefix": "R", "priority": 10}},
		"windows":  []M{{"windowId": 1, "serviceTypes": []string{"GENERAL"}}, {"windowId": 2, "serviceTypes": []string{"REPAIR"}}},
	})
}

func TestATransferredTicketGetsItsNewServicesPriority(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	for place, want := range map[string]string{"original": "R001 A001 R002 R003", "front": "A001 R001 R002 R003", "tail": "R001 R002 A001 R003"} {
		b := withUrgentRepairs(h, nil)
		for _, service := range []string{"REPAIR", "GENERAL", "REPAIR"} {
			b.Take(service).OK()
			h.Tick(time.Minute)
		}
		b.Window(1, "call-next").OK()
		b.Window(1, "transfer", M{"serviceType": "REPAIR", "place": place}).OK().Has(M{"priority": 10})
		h.Tick(time.Minute)
		b.Take("REPAIR").OK()
		b.LineIs("REPAIR", want)
	}

	b := withUrgentRepairs(h, nil)
	b.Take("GENERAL", M{"priority": 20}).OK()
	b.Window(1, "call-next").OK()
	b.Window(1, "transfer", M{"serviceType": "REPAIR"}).OK().Has(M{"priority": 20})
}

func TestAMissedTicketComesBackWithItsServicesPriority(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	for _, requeue := range []string{"tail", "hold", "after"} {
		b := withUrgentRepairs(h, M{"requeue": requeue})
		missed := b.TakeMany("REPAIR", 2)[0]
		b.Window(2, "call-next").OK()
		b.Window(2, "miss").OK()
		b.Act(missed, "requeue").OK()
		h.Tick(2 * time.Minute)
		b.Take("REPAIR").OK()
		b.LineIs("REPAIR", "R002 R001 R003")
	}
}

func TestATransferKeepsToTheLimitOnOnePersonsTickets(t *testing.T) {
	halltest.Each(t, func(t *testing.T, h *halltest.Hall) {
		b := h.NewBranch(nil)
		user := M{"userId": "u1"}
		b.Take("GENERAL", user).OK()
		b.Take("VIP", user).OK()
		repair := b.Take("REPAIR", user).OK().ID()
		b.Window(1, "call-next").OK()
		b.Window(3, "call-next").OK()
		b.Window(1, "transfer", M{"serviceType": "REPAIR"}).Refused(409, "ALREADY_QUEUED", "R001").Envelope.Has(M{"details.ticketId": repair})

		// A ticket is not in its own way.
		b.Window(1, "transfer", M{"serviceType": "GENERAL"}).OK()
		b.Window(1, "call-next").OK()

		b.Act(repair, "cancel").OK()
		counts := atOnce(3, func(i int) *halltest.Answer {
			if i == 2 {
				return b.Take("REPAIR", user)
			}
			return b.Window(1+2*i, "transfer", M{"serviceType": "REPAIR"})
		})
		same(t, fmt.Sprint(counts), "map[:1 ALREADY_QUEUED:2]")
	})
}

package queue

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/usher/usher/pkg/refusal"
)

// Correction is what staff change of a live ticket. What is nil, or "" for ServiceType, stays as it is.
type Correction struct {
	Name, Phone, ExternalID, StaffNote *string
	PartySize, Priority                *int
	ServiceType                        string
	Then                               []string
}

// Change is one field that a correction changed.
type Change struct {
	Field string `json:"field"`
	From  string `json:"from,omitempty" personal:"true"`
	To    string `json:"to,omitempty" personal:"true"`
}

const fieldStaffNote = "staffNote"

// ForCustomer is what a ticket's holder may see of a change. A name or a number that was put right may have been someone else's.
func (c Change) ForCustomer() (shown Change, visible bool) {
	if c.Field == "name" || c.Field == "phone" || c.Field == "externalId" {
		c.From, c.To = "", ""
	}
	return c, c.Field != fieldStaffNote
}

// Correct changes a live ticket, which keeps its number and its time. A correction that changes nothing leaves no record.
func (s *Step) Correct(t *Ticket, c Correction) error {
	if !t.Live() {
		return wrongState(t)
	}
	next := *t
	if err := cmp.Or(next.correct(c), s.correctLine(&next, c), s.Branch.Reroute(&next, c.Then)); err != nil {
		return err
	}
	changes := changesBetween(t, &next)
	if len(changes) == 0 {
		return nil
	}
	if next.Phone != t.Phone {
		// The new number has had no text.
		next.TextedMs = 0
	}
	err := s.advance(EventUpdated, t, nil, t.Status, func() error {
		*t = next
		return nil
	})
	if err == nil {
		s.lastEvent().Changes = changes
	}
	return err
}

// correctLine applies what decides where a ticket waits: its service, party size and priority.
func (s *Step) correctLine(t *Ticket, c Correction) error {
	was, err := s.Branch.Service(t.Service)
	if err != nil {
		// A service is forgotten only once no live ticket has it.
		return err
	}
	t.PartySize = *cmp.Or(c.PartySize, &t.PartySize)
	to := was
	if Normalize(c.ServiceType) != "" || (c.PartySize != nil && !was.fits(t.PartySize)) {
		if to, err = s.Branch.ServiceFor(c.ServiceType, t.PartySize); err != nil {
			return err
		}
	}
	if to.Type != was.Type {
		return s.changeService(t, was, to, c.Priority)
	}
	if c.Priority != nil && max(*c.Priority, to.Priority) != t.Priority {
		// Its place moves by the change of head start, so that a miss or a delay is not undone.
		before := t.ScoreMs
		s.rescore(t, to, *c.Priority)
		t.Place = PlaceAt(t.Place.scoreMs()+t.ScoreMs-before, t.Number, t.ID)
		t.Stage.Reshuffles, t.Stage.News = t.Stage.Reshuffles+1, ""
	}
	return nil
}

// changeService makes the ticket what it would be had it been taken for the right service.
func (s *Step) changeService(t *Ticket, was, to *Service, priority *int) error {
	switch {
	case t.Status != Waiting && t.Stage.Hold == nil:
		return refusal.Conflict("INVALID_STATE", "setup.onlyWaitingChangeLine", "ticketNo", t.No()).With("status", t.Status).In("serviceType")
	case !s.Branch.Offers(to.Type):
		return retiredService(to)
	}
	own := t.Priority
	if own == was.Priority {
		own = 0
	}
	if t.Passed == 0 && slices.Equal(t.ThenServices(), was.Then) {
		t.setThen(to.Then)
	} else if len(t.Then) > 0 && t.Then[0].Service == to.Type {
		// It has skipped a stage, and has not gained one.
		t.Then = t.Then[1:]
	}
	if t.Claim != nil {
		claim := *t.Claim
		claim.Slot = t.OwnSlot()
		t.Claim = &claim
	}
	t.Service, t.JoinedMs = to.Type, s.NowMs
	t.Stage.WindowID, t.Stage.Returning, t.Stage.FellBackFrom, t.Stage.News = 0, false, "", NewsNextStage
	t.Stage.NeedsOutcome = s.Branch.RulesOf(to).RequireOutcome
	t.Stage.Reshuffles++
	s.rescore(t, to, *cmp.Or(priority, &own))
	t.Place = PlaceAt(t.ScoreMs, t.Number, t.ID)
	return nil
}

func changesBetween(was, now *Ticket) []Change {
	size := func(t *Ticket) string { return strings.TrimPrefix(strconv.Itoa(t.PartySize), "0") }
	then := func(t *Ticket) string { return strings.Join(t.ThenServices(), ",") }
	return slices.DeleteFunc([]Change{
		{"serviceType", was.Service, now.Service},
		{"partySize", size(was), size(now)},
		{"priority", strconv.Itoa(was.Priority), strconv.Itoa(now.Priority)},
		{"then", then(was), then(now)},
		{"name", was.Name, now.Name},
		{"phone", was.Phone, now.Phone},
		{"externalId", was.ExternalID, now.ExternalID},
		{fieldStaffNote, was.StaffNote, now.StaffNote},
	}, func(c Change) bool { return c.From == c.To })
}

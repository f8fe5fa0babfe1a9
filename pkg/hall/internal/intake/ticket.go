package intake

import (
	"cmp"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/wire"
	"github.com/usher/usher/pkg/words"
)

// NewTicket checks what the caller may ask for, and makes a ticket that has no number yet.
func NewTicket(o *op.Op, b *queue.Branch, in *wire.Take) (*queue.Ticket, *queue.Service, error) {
	role := o.Caller.Role
	userID, err := o.UserFor(in.UserID)
	if err != nil {
		return nil, nil, err
	}
	remote := role != queue.Kiosk && !role.IsStaff()
	switch {
	case in.Priority > 0 && !o.Caller.NamesOthers():
		return nil, nil, refusal.Forbidden("refusal.priorityForStaff").In("priority")
	case role == queue.Anonymous && b.RemoteJoin != queue.RemoteOpen:
		return nil, nil, op.NeedsKey()
	case remote && b.RemoteJoin == queue.RemoteOff:
		return nil, nil, refusal.Forbidden("refusal.onSiteOnly")
	}
	service, err := b.ServiceFor(in.ServiceType, in.PartySize)
	if err != nil {
		return nil, nil, err
	}
	if role == queue.Anonymous && service.Priority > 0 {
		return nil, nil, op.NeedsKey()
	}
	language := words.Match(in.Language)
	// A clerk's own language says nothing of the customer's. And an HTTP library may add the header unasked, so it counts
	// only for a language that the branch has chosen.
	if asked := o.Request.Asks(); in.Language == "" && !role.IsStaff() && asked != "" && b.OffersLanguage(asked) {
		language = asked
	}
	return &queue.Ticket{
		ID: 1 + op.RandomBelow[int64](1<<53-1), UserID: userID, Priority: in.Priority, PartySize: in.PartySize, Remark: in.Remark, Remote: remote,
		Language: language,
	}, service, nil
}

// Describe gives a new ticket its person and its route.
func Describe(o *op.Op, b *queue.Branch, service *queue.Service, t *queue.Ticket, in *wire.Take) error {
	switch {
	case o.Caller.NamesOthers():
	case in.ExternalID != "":
		return refusal.Forbidden("refusal.fieldForStaff").In("externalId")
	case in.StaffNote != "":
		return refusal.Forbidden("refusal.fieldForStaff").In("staffNote")
	case in.Then != nil:
		return refusal.Forbidden("refusal.fieldForStaff").In("then")
	}
	t.Person = queue.Person{Name: in.Name, Phone: in.Phone, ExternalID: in.ExternalID, StaffNote: in.StaffNote}
	if err := cmp.Or(t.Validate(), b.Reroute(t, service.Then), b.Reroute(t, in.Then)); err != nil || o.Caller.Role.IsStaff() {
		return err
	}
	return t.Answers(b.RulesOf(service))
}

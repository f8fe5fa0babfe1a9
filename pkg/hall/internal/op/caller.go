package op

import (
	"slices"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
)

// Caller is who is asking.
type Caller struct {
	store.Credential
	// TicketID is the one ticket that a token opens, or BookingID the one booking.
	TicketID, BookingID int64
}

// Identify checks the request's key. A wrong key is refused even where none is needed.
func (o *Op) Identify() error {
	bearer := o.Request.Bearer
	if bearer == "" {
		o.Caller.Role = queue.Anonymous
		return nil
	}
	if id, ok := idInToken(tokenPrefix, bearer); ok {
		t, err := o.Tx.Ticket(id)
		if err != nil {
			return err
		}
		if t != nil && store.Matches(t.TokenHash, bearer) {
			o.Caller = Caller{Credential: store.Credential{Role: queue.Holder}, TicketID: id}
			return nil
		}
	}
	if id, ok := idInToken(bookingTokenPrefix, bearer); ok {
		bk, err := o.Tx.Booking(id)
		if err != nil {
			return err
		}
		if bk != nil && store.Matches(bk.TokenHash, bearer) {
			o.Caller = Caller{Credential: store.Credential{Role: queue.Holder}, BookingID: id}
			return nil
		}
	}
	credential, err := o.Tx.Credential(bearer)
	if err != nil {
		return err
	}
	if credential == nil {
		return refusal.Unauthorized("refusal.unknownKey").In("Authorization")
	}
	o.Caller = Caller{Credential: *credential}
	return nil
}

// Actor is the caller as history records them. operatorID counts only from a caller who may name one.
func (c Caller) Actor(operatorID string) queue.Actor {
	actor := queue.Actor{Role: c.Role, KeyID: c.ID}
	if c.Role != queue.Customer {
		actor.Name = c.Name
	}
	if c.NamesOthers() {
		actor.OperatorID = operatorID
	}
	return actor
}

// NamesOthers is whether the caller may name a user, an operator or a priority.
func (c Caller) NamesOthers() bool { return c.Role.IsStaff() || c.Role == queue.App }

// NeedsKey is the refusal for a caller who came without one.
func NeedsKey() *refusal.Error {
	return refusal.Unauthorized("refusal.needsKey")
}

// AllowRole passes an admin and the roles named, where a manager counts as a clerk too.
// It does not look at the key's branch: use Allow as soon as it is known what the request concerns.
func (o *Op) AllowRole(roles ...queue.Role) error {
	role := o.Caller.Role
	switch {
	case role == queue.Admin, slices.Contains(roles, role), role == queue.Manager && slices.Contains(roles, queue.Clerk):
		return nil
	case role == queue.Anonymous:
		return NeedsKey()
	}
	return refusal.Forbidden("refusal.roleMayNot", "role", role)
}

// Allow is AllowRole for a request that concerns a scope, all of which the caller's key must reach.
func (o *Op) Allow(scope queue.Scope, roles ...queue.Role) error {
	if err := o.AllowRole(roles...); err != nil {
		return err
	}
	if o.Caller.Role != queue.Admin && !o.Caller.Scope().Covers(scope) {
		return refusal.Forbidden("refusal.otherBranchKey")
	}
	return nil
}

// ScopeAsked is the scope of a request whose branchId is optional: that branch, or without one all that the caller reaches.
func (o *Op) ScopeAsked(branchID int64) queue.Scope {
	if branchID == 0 {
		return o.Caller.Scope()
	}
	return queue.OneBranch(branchID)
}

// AllowGranted passes a manager, and a clerk of a branch that grants the power.
func (o *Op) AllowGranted(b *queue.Branch, power string) error {
	if o.Caller.Role == queue.Clerk && !slices.Contains(b.ClerksMay, power) {
		return refusal.Forbidden("setup.clerksMayNot", "power", power)
	}
	return o.Allow(queue.OneBranch(b.ID), queue.Clerk)
}

// UserFor is the user that a request is about: a customer's own id, or the one that a trusted caller names.
func (o *Op) UserFor(named string) (string, error) {
	c := o.Caller
	switch {
	case c.Role == queue.Customer && (named == "" || named == c.UserID):
		return c.UserID, nil
	case named != "" && !c.NamesOthers():
		return "", refusal.Forbidden("refusal.userForStaff").In("userId")
	}
	return named, nil
}

package hall

import (
	"crypto/rand"
	"slices"
	"strconv"
	"strings"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
)

const (
	keyPrefix   = "uk_"
	tokenPrefix = "ut_"
)

// caller is who is asking.
type caller struct {
	store.Credential
	// ticketID is the one ticket that a token opens.
	ticketID int64
}

// NewKey makes a secret for a key.
func NewKey() string { return keyPrefix + rand.Text() }

// newToken names its ticket, so that checking it costs no read of its own.
func newToken(ticketID int64) string {
	return tokenPrefix + strconv.FormatInt(ticketID, 36) + "_" + rand.Text()
}

func ticketOfToken(token string) (int64, bool) {
	rest, isToken := strings.CutPrefix(token, tokenPrefix)
	digits, _, _ := strings.Cut(rest, "_")
	id, err := strconv.ParseInt(digits, 36, 64)
	return id, isToken && err == nil
}

// identify checks the request's key. A wrong key is refused even where none is needed.
func (o *op) identify() error {
	bearer := o.req.Bearer
	if bearer == "" {
		o.caller.Role = queue.Anonymous
		return nil
	}
	if id, ok := ticketOfToken(bearer); ok {
		t, err := o.Ticket(id)
		if err != nil {
			return err
		}
		if t != nil && store.Matches(t.TokenHash, bearer) {
			o.caller = caller{Credential: store.Credential{Role: queue.Holder}, ticketID: id}
			return nil
		}
	}
	credential, err := o.Credential(bearer)
	if err != nil {
		return err
	}
	if credential == nil {
		return refusal.Unauthorized("the key is unknown, revoked or expired", "密钥无效、已撤销或已过期").In("Authorization")
	}
	o.caller = caller{Credential: *credential}
	return nil
}

func (c caller) actor(operatorID string) queue.Actor {
	actor := queue.Actor{Role: c.Role, KeyID: c.ID}
	if c.Role != queue.Customer {
		actor.Name = c.Name
	}
	if c.namesOthers() {
		actor.OperatorID = operatorID
	}
	return actor
}

// namesOthers is whether the caller may name a user, an operator or a priority.
func (c caller) namesOthers() bool { return c.Role.IsStaff() || c.Role == queue.App }

func needsKey() *refusal.Error {
	return refusal.Unauthorized("this needs a key: send Authorization: Bearer KEY", "此操作需要密钥：请发送 Authorization: Bearer KEY")
}

// allow passes an admin and the roles named, where a manager counts as a clerk too.
// A key of one branch passes only for that branch; a branchID of 0 is no branch in particular.
func (o *op) allow(branchID int64, roles ...queue.Role) error {
	c := o.caller
	switch {
	case c.Role == queue.Admin:
		return nil
	case c.Role == queue.Anonymous && !slices.Contains(roles, c.Role):
		return needsKey()
	case !slices.Contains(roles, c.Role) && (c.Role != queue.Manager || !slices.Contains(roles, queue.Clerk)):
		return refusal.Forbidden("the role %s may not do this", "角色 %s 无权执行此操作", c.Role)
	case c.BranchID != 0 && branchID != 0 && c.BranchID != branchID:
		return refusal.Forbidden("this key belongs to another branch", "此密钥属于其他网点")
	}
	return nil
}

// allowGranted passes a manager, and a clerk of a branch that grants the power.
func (o *op) allowGranted(b *queue.Branch, power string) error {
	if o.caller.Role == queue.Clerk && !slices.Contains(b.ClerksMay, power) {
		return refusal.Forbidden("clerks of this branch may not do this; a manager can add %s to clerksMay",
			"本网点柜员无权执行此操作，可由经理在 clerksMay 中加入 %s", power)
	}
	return o.allow(b.ID, queue.Clerk)
}

// ownTicket reads a ticket, and its branch, for its holder or its branch's staff. scanned is the token a kiosk shows.
func (o *op) ownTicket(id int64, scanned string) (*queue.Ticket, *queue.Branch, error) {
	c := o.caller
	if c.Role == queue.Anonymous {
		return nil, nil, needsKey()
	}
	t, err := o.ticket("ticketId", id)
	if err != nil {
		return nil, nil, err
	}
	var own bool
	switch c.Role {
	case queue.Holder:
		own = c.ticketID == t.ID
	case queue.Customer:
		own = c.UserID == t.UserID
	case queue.App:
		own = t.Remote || t.UserID != ""
	case queue.Kiosk:
		own = c.BranchID == t.BranchID && store.Matches(t.TokenHash, scanned)
	default:
		own = o.allow(t.BranchID, queue.Clerk) == nil
	}
	if !own {
		return nil, nil, refusal.Forbidden("this key does not open ticket %d", "此密钥无权访问号票 %d", id)
	}
	ofBranch(t.BranchID)(o)
	if t.Status == queue.Waiting {
		o.planForecast(t.BranchID)
	}
	b, err := o.branch(t.BranchID)
	return t, b, err
}

// userFor is the user that a request is about: a customer's own id, or the one that a trusted caller names.
func (o *op) userFor(named string) (string, error) {
	c := o.caller
	switch {
	case c.Role == queue.Customer && (named == "" || named == c.UserID):
		return c.UserID, nil
	case named != "" && !c.namesOthers():
		return "", refusal.Forbidden("only staff and apps may name a user", "只有工作人员和应用可以指定用户").In("userId")
	}
	return named, nil
}

// rate is a request's one use of a limited subject. It outlasts an attempt, so that a retry is not counted again.
type rate struct {
	subject string
	uses    func() (int, error)
}

// startRate counts the use, unless that is done.
func (o *op) startRate(subject string) {
	if o.rate.subject != subject {
		o.rate = rate{subject, o.StartRate(subject)}
	}
}

// limitRate counts a use of subject, and refuses beyond perMinute.
func (o *op) limitRate(subject string, perMinute int) error {
	o.startRate(subject)
	uses, err := o.rate.uses()
	if err != nil {
		o.rate = rate{}
		return err
	}
	if uses <= perMinute {
		return nil
	}
	wait := int(60 - o.nowMs/1000%60)
	return refusal.TooMany(wait, "the limit is %d a minute; try again in %d s", "每分钟最多 %d 次，请 %d 秒后再试", perMinute, wait)
}

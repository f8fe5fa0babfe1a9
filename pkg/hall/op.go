package hall

import (
	"context"

	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
)

// op is one attempt at an operation. It reads the clock once.
type op struct {
	*store.Tx
	hall   *Hall
	req    *Request
	nowMs  int64
	caller caller
	// lost are the keys whose conditions failed the attempt before.
	lost []table.Key
	rate rate

	step     *queue.Step
	states   map[int64]*store.State
	windows  map[int64]func() (store.Windows, error)
	lengths  map[line.ID]int
	absences map[spot]line.Standing
	// committed runs before the follow-up, and after once it is done.
	committed, after []func()
	// rush sends its event in a group apart; see inRush.
	rush bool
}

func (h *Hall) begin(ctx context.Context, req *Request) *op {
	nowMs := h.parts.Now().UnixMilli()
	return &op{
		Tx: h.store.Begin(ctx, nowMs), hall: h, req: req, nowMs: nowMs, caller: caller{Credential: store.Credential{Role: queue.Timer}},
		states: map[int64]*store.State{}, windows: map[int64]func() (store.Windows, error){}, lengths: map[line.ID]int{},
		absences: map[spot]line.Standing{},
	}
}

// A plan starts the reads that an operation is sure to need, so that they share a round trip with the key check.
type plan func(o *op)

func noPlan(*op) {}

func ofBranch(branchID int64) plan {
	return func(o *op) { o.Prefetch(store.BranchKey(branchID), store.StateKey(branchID)) }
}

func ofTicket(ticketID int64) plan {
	return func(o *op) { o.Prefetch(store.TicketKey(ticketID)) }
}

func (o *op) branch(id int64) (*queue.Branch, error) {
	b, err := o.Branch(id)
	if b == nil && err == nil {
		return nil, refusal.NotFound("BRANCH_NOT_FOUND", "there is no branch %d", "网点 %d 不存在", id).In("branchId")
	}
	return b, err
}

// branchFor checks that the caller has one of the roles there, and reads the branch.
func (o *op) branchFor(id int64, roles ...queue.Role) (*queue.Branch, error) {
	if err := o.allow(id, roles...); err != nil {
		return nil, err
	}
	return o.branch(id)
}

func (o *op) ticket(field string, id int64) (*queue.Ticket, error) {
	t, err := o.Ticket(id)
	if t == nil && err == nil {
		return nil, noSuchTicket(field, id)
	}
	return t, err
}

func noSuchTicket(field string, id int64) error {
	return refusal.NotFound("TICKET_NOT_FOUND", "there is no ticket %d", "号票 %d 不存在", id).In(field)
}

// state is the branch's derived state, decoded once.
func (o *op) state(branchID int64) (*store.State, error) {
	if state := o.states[branchID]; state != nil {
		return state, nil
	}
	state, err := o.State(branchID)
	if err == nil {
		o.states[branchID] = state
	}
	return state, err
}

// startWindows begins the one read of all a branch's windows; call the result to get them.
func (o *op) startWindows(branchID int64) func() (store.Windows, error) {
	if o.windows[branchID] == nil {
		var all store.Windows
		var err error
		wait := o.StartWindows(branchID)
		o.windows[branchID] = func() (store.Windows, error) {
			if all == nil {
				all, err = wait()
			}
			return all, err
		}
	}
	return o.windows[branchID]
}

// stepAt starts the state machine for the caller. The commit saves whatever it does.
func (o *op) stepAt(b *queue.Branch, operatorID string) *queue.Step {
	o.step = &queue.Step{Branch: b, NowMs: o.nowMs, Actor: o.caller.actor(operatorID)}
	return o.step
}

// windowOf is the window that holds a ticket, or nil.
func (o *op) windowOf(t *queue.Ticket) (*queue.Window, error) {
	if !t.AtWindow() {
		return nil, nil
	}
	w, err := o.Window(t.BranchID, t.Call.WindowID)
	if err == nil && !w.Holds(t.ID) {
		return nil, errStale
	}
	return w, err
}

// onCommit runs as soon as the commit is known to have succeeded.
func (o *op) onCommit(f func()) { o.committed = append(o.committed, f) }

// then runs after the commit has been followed up.
func (o *op) then(f func()) { o.after = append(o.after, f) }

// save adds what the step did to the writes.
func (o *op) save() error {
	if o.step == nil {
		return nil
	}
	o.Save(o.step)
	if o.hall.parts.Sets == nil || len(o.Changed()) == 0 {
		return nil
	}
	// Redis is written under a stamp from before the commit.
	_, err := o.state(o.step.Branch.ID)
	return err
}

// followUp is the quick path after a commit. Whatever fails here, the tasks in the table still get done.
func (o *op) followUp() {
	for _, f := range o.committed {
		f()
	}
	for _, change := range o.Changed() {
		t, state := change.Now, o.states[change.Now.BranchID]
		if state != nil && (t.Status == queue.Waiting || (change.Was != nil && change.Was.Status == queue.Waiting)) {
			id := line.ID{BranchID: t.BranchID, Service: t.Service}
			o.hall.order.Write(o.Context(), id, state.Stamps[id.Service], t)
			if away := id.Away(); t.Absent() || change.Was != nil && change.Was.Absent() {
				o.hall.order.Write(o.Context(), away, state.Stamps[away.Service], t)
			}
		}
	}
	o.handOver()
	for _, f := range o.after {
		f()
	}
}

package queue

import (
	"cmp"

	"github.com/usher/usher/pkg/refusal"
)

// clerkAwayMs is how long an empty window stays its clerk's after the last action.
const clerkAwayMs = 15 * 60 * 1000

// PresentClerk is who works the window now, or nil.
func (w *Window) PresentClerk(nowMs int64) *Actor {
	if len(w.Held) == 0 && nowMs-w.ActiveMs >= clerkAwayMs {
		return nil
	}
	return w.Clerk
}

// Rival is the clerk who keeps the actor from the window, or nil.
// An admin key that names no operator supervises: it neither claims a window nor is kept from one.
func (w *Window) Rival(actor Actor, nowMs int64) *Actor {
	clerk := w.PresentClerk(nowMs)
	if clerk == nil || actor.supervises() || sameClerk(*clerk, actor) {
		return nil
	}
	return clerk
}

// Vacate leaves the window without a clerk. Its tickets stay.
func (w *Window) Vacate() {
	if w.Clerk != nil {
		w.Clerk, w.ShiftMs = nil, 0
		w.Shift++
	}
}

// Work makes the actor the window's clerk, unless someone else is and takeOver is false.
func (s *Step) Work(w *Window, p *Post, takeOver bool) error {
	rival := w.Rival(s.Actor, s.NowMs)
	if rival != nil && !takeOver {
		who := cmp.Or(rival.OperatorID, rival.Name)
		return refusal.Conflict("WINDOW_IN_USE", "setup.windowInUse", "who", who, "windowNo", p.No).With("clerk", who).With("since", s.Branch.Time(w.ActiveMs))
	}
	if actor := s.Actor; !actor.supervises() {
		clerk := w.PresentClerk(s.NowMs)
		same := clerk != nil && rival == nil
		if same {
			actor.OperatorID = cmp.Or(actor.OperatorID, clerk.OperatorID)
		}
		// On a shared key, a name where there was none may be someone else.
		if !same || actor.OperatorID != clerk.OperatorID {
			w.Shift, w.ShiftMs = w.Shift+1, s.NowMs
		}
		w.Clerk = &actor
	}
	w.ActiveMs = s.NowMs
	return nil
}

// TakeOver makes the actor the window's clerk, and does nothing to its tickets.
func (s *Step) TakeOver(w *Window, p *Post) error {
	if w.Clerk != nil && *w.Clerk != s.Actor {
		// The new clerk must not go by the last one's name, as they would on a shared key.
		w.Clerk = nil
	}
	s.windowChanged(p)
	return s.Work(w, p, true)
}

// Leave frees the window for the next clerk, if the actor is its clerk. Unlike Close, it leaves the window open.
func (s *Step) Leave(w *Window, p *Post) {
	if w.Clerk != nil && sameClerk(*w.Clerk, s.Actor) {
		w.Vacate()
		s.windowChanged(p)
	}
}

func (a Actor) supervises() bool { return a.Role == Admin && a.OperatorID == "" }

func sameClerk(a, b Actor) bool {
	if a.OperatorID != "" && b.OperatorID != "" {
		return a.OperatorID == b.OperatorID
	}
	return a.KeyID == b.KeyID
}

package view

import (
	"slices"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

// StandingAtWindow is how a ticket that waits for one window stands among its peers there, this op's steps included.
func StandingAtWindow(o *op.Op, t *queue.Ticket) (line.Standing, error) {
	w, err := o.Tx.Window(t.BranchID, t.WaitsFor())
	if err != nil {
		return line.Standing{}, err
	}
	peers := w.Peers(t.Stage.Returning)
	return line.Standing{Ahead: peers.Ahead(t.Place), Waiting: len(peers)}, nil
}

// openFor are the open windows that call from a line.
func openFor(b *queue.Branch, windows store.Windows, serviceType string) (open []*queue.Window) {
	for _, p := range b.Posts() {
		if w := windows.Of(p.ID); !w.Closed && slices.Contains(b.LinesOf(p), serviceType) {
			open = append(open, w)
		}
	}
	return open
}

// boundAhead counts the tickets that windows will call from their own lines before one in a service's line, which has
// so many ahead of it there. A newcomer's place is "".
func boundAhead(b *queue.Branch, windows store.Windows, serviceType string, place queue.Place, ahead int) (n int) {
	if !windows.AnyLine() {
		return 0
	}
	open := openFor(b, windows, serviceType)
	for _, w := range open {
		sent := w.Peers(false)
		if place != "" {
			sent = sent[:sent.Ahead(place)]
		}
		n += len(sent) + returningAhead(w, ahead/len(open)+len(sent))
	}
	return n
}

// returningAhead is how many who come back to a window it calls before a new ticket that so many other new ones precede.
func returningAhead(w *queue.Window, newAhead int) int {
	if !w.LastReturned {
		newAhead++
	}
	return min(len(w.Peers(true)), newAhead)
}

// CallsBefore is how many its window is expected to call before a ticket that waits for it, and stands so among its peers.
func CallsBefore(o *op.Op, b *queue.Branch, t *queue.Ticket, standing line.Standing) (int, error) {
	windows, err := o.StartWindows(b.ID)()
	if err != nil {
		return 0, err
	}
	w, err := o.Tx.Window(b.ID, t.WaitsFor())
	if err != nil {
		return 0, err
	}
	inLine, err := o.Standing(b.ID, t.Service, t.Place)
	if err != nil {
		return 0, err
	}
	absent, err := o.Absent(b.ID, t.Service, t.Place)
	// The service's line is shared among its open windows.
	open := max(len(openFor(b, windows, t.Service)), 1)
	share := func(n int) int { return (max(n, 0) + open - 1) / open }
	if !t.Stage.Returning {
		newAhead := standing.Ahead + share(inLine.Ahead-absent.Ahead)
		return newAhead + returningAhead(w, newAhead), err
	}
	turns := standing.Ahead
	if w.LastReturned {
		turns++
	}
	return standing.Ahead + min(turns, len(w.Peers(false))+share(inLine.Waiting-absent.Waiting)), err
}

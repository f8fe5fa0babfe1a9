package op

import (
	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

// Line is the store's, with its away part where the line uses check-in. No other line spends a read on that part.
func (o *Op) Line(branchID int64, serviceType string) *store.Line {
	return o.Tx.Line(branchID, serviceType).WithAway(func() (bool, error) {
		state, err := o.State(branchID)
		if err != nil || line.UsesCheckIn(state.Stamps, line.ID{BranchID: branchID, Service: serviceType}) {
			return true, err
		}
		b, err := o.Tx.Branch(branchID)
		return b != nil && RequiresCheckIn(b, serviceType), err
	})
}

// RequiresCheckIn reports whether a ticket taken now for a service would have to check in.
func RequiresCheckIn(b *queue.Branch, serviceType string) bool {
	service, err := b.Service(serviceType)
	return err == nil && b.RulesOf(service).RequireCheckIn
}

// spot is a place in a line, or "" for none.
type spot struct {
	line.ID
	place queue.Place
}

// Absent counts those of the stored line who must still check in: ahead of a place, which may be "", and in all.
func (o *Op) Absent(branchID int64, serviceType string, place queue.Place) (line.Standing, error) {
	at := spot{line.ID{BranchID: branchID, Service: serviceType}, place}
	if absent, known := o.absences[at]; known || !o.Line(branchID, serviceType).HasAway() {
		return absent, nil
	}
	state, err := o.State(branchID)
	if err != nil {
		return line.Standing{}, err
	}
	absent, err := o.Core.Order.Absent(o.Tx, at.ID, state.Stamps, place)
	if err == nil {
		o.absences[at] = absent
	}
	return absent, err
}

// Standing counts the stored line: those ahead of a place, which may be "", and all who wait.
func (o *Op) Standing(branchID int64, serviceType string, place queue.Place) (line.Standing, error) {
	id := line.ID{BranchID: branchID, Service: serviceType}
	front := o.Line(branchID, serviceType).CountFront(place)
	if front.Whole {
		return line.Standing{Ahead: front.Ahead, Waiting: front.Length}, nil
	}
	if waiting, known := o.lengths[id]; known && (place == "" || front.Ahead < front.Length) {
		return line.Standing{Ahead: front.Ahead, Waiting: waiting}, nil
	}
	if standing, known := o.standings[spot{id, place}]; known {
		return standing, nil
	}
	state, err := o.State(branchID)
	if err != nil {
		return line.Standing{}, err
	}
	stamp := state.Stamps[serviceType]
	if line.UsesCheckIn(state.Stamps, id) && !line.IsTidy(state.Stamps, id) {
		// Redis may lack the away part.
		stamp = ""
	}
	standing, err := o.Core.Order.Standing(o.Tx, id, stamp, place)
	if err == nil {
		o.lengths[id], o.standings[spot{id, place}] = standing.Waiting, standing
	}
	return standing, err
}

// Length is how many wait in a line.
func (o *Op) Length(branchID int64, serviceType string) (int, error) {
	standing, err := o.Standing(branchID, serviceType, "")
	return standing.Waiting, err
}

// UseLength spares Standing the count of a line whose length the caller knows.
func (o *Op) UseLength(branchID int64, serviceType string, waiting int) {
	o.lengths[line.ID{BranchID: branchID, Service: serviceType}] = waiting
}

// UseAbsent gives Absent its answer for one place, for a caller that has counted while walking the line.
func (o *Op) UseAbsent(branchID int64, serviceType string, place queue.Place, absent line.Standing) {
	o.absences[spot{line.ID{BranchID: branchID, Service: serviceType}, place}] = absent
}

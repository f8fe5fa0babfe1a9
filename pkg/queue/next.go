package queue

import (
	"cmp"
	"iter"
	"slices"

	"github.com/usher/usher/pkg/refusal"
)

// Choice narrows a call-next to one line, or to the parties that fit a free table.
type Choice struct {
	ServiceType string
	TableSeats  int
}

// Head is the first callable ticket of a line.
type Head struct {
	Service *Service
	Entry
	// Early is set for a ticket whose booked time is still to come.
	Early bool
}

// LinesToCall are the lines that a call-next chooses among.
func (s *Step) LinesToCall(w *Window, p *Post, choice Choice) ([]*Service, error) {
	types := s.Branch.LinesOf(p)
	if choice.ServiceType != "" {
		types = []string{choice.ServiceType}
	}
	var lines []*Service
	for _, serviceType := range types {
		service, err := s.Branch.Service(serviceType)
		if err != nil {
			return nil, err
		}
		if choice.TableSeats == 0 || service.MinParty <= choice.TableSeats {
			lines = append(lines, service)
		}
	}
	if err := s.canCall(w, p); err != nil {
		return nil, err
	}
	if choice.ServiceType != "" {
		return lines, s.canCallFrom(p, Normalize(choice.ServiceType))
	}
	return lines, nil
}

// HeadOf finds the first of a line's entries that can be called. Of a line that has lost its windows, others
// inherit only the tickets taken by then: a later one waits for a window of its own, or for one that names the line.
func (c Choice) HeadOf(b *Branch, service *Service, entries iter.Seq[Entry]) (Head, bool) {
	orphan, inherited := b.Orphans[service.Type]
	inherited = inherited && c.ServiceType == "" && b.Offers(service.Type)
	for e := range entries {
		if !e.Absent && (!inherited || e.TakeMs <= orphan.SinceMs) && c.seats(e.PartySize) {
			return Head{Service: service, Entry: e}, true
		}
	}
	return Head{}, false
}

// Pick chooses whom a window calls. heads are those of the services' own lines, where these have anyone.
// Tickets that were sent to the window rank among those by place. Those that come back to it take turns with all the
// others: they have the oldest places, and would otherwise always go first. An early arrival is called only when
// nobody else waits, whatever order the window has for its lines.
func (c Choice) Pick(w *Window, p *Post, services []*Service, heads map[string]Head) (Head, error) {
	var fresh []Head
	var returning *Head
	for _, service := range services {
		head, found := heads[service.Type]
		if sent, ok := c.boundHead(w, service, false); ok && (!found || sent.Place < head.Place) {
			head, found = sent, true
		}
		if found {
			fresh = append(fresh, head)
		}
		if back, ok := c.boundHead(w, service, true); ok && (returning == nil || back.Place < returning.Place) {
			returning = &back
		}
	}
	isEarly := func(h Head) bool { return h.Early }
	if due := slices.DeleteFunc(slices.Clone(fresh), isEarly); len(due) > 0 || returning != nil {
		fresh = due
	}
	if returning != nil && (len(fresh) == 0 || !w.LastReturned) {
		return *returning, nil
	}
	return c.pickLine(w, p, fresh)
}

func (c Choice) boundHead(w *Window, service *Service, returning bool) (Head, bool) {
	for _, b := range w.Line {
		if b.Service == service.Type && b.Returning == returning && c.seats(b.PartySize) {
			return Head{Service: service, Entry: b.Entry()}, true
		}
	}
	return Head{}, false
}

func (c Choice) seats(partySize int) bool { return c.TableSeats == 0 || partySize <= c.TableSeats }

// pickLine chooses among the heads, which are in the order of LinesToCall.
func (c Choice) pickLine(w *Window, p *Post, heads []Head) (Head, error) {
	switch {
	case len(heads) == 0:
		return Head{}, refusal.Conflict("QUEUE_EMPTY", "setup.queueEmpty", "windowNo", p.No)
	case c.TableSeats > 0:
		// The largest party that fits, so that a big table does not go to a couple.
		return slices.MaxFunc(heads, func(a, b Head) int { return cmp.Compare(a.Service.MinParty, b.Service.MinParty) }), nil
	case len(heads) == 1, p.CallOrder == ByOrder:
		return heads[0], nil
	case p.CallOrder == ByWeights:
		return w.pickByWeight(p, heads), nil
	}
	return slices.MinFunc(heads, func(a, b Head) int { return cmp.Compare(a.Place, b.Place) }), nil
}

// pickByWeight is a smooth weighted round robin. An empty line earns nothing, so it has no burst to spend later.
func (w *Window) pickByWeight(p *Post, heads []Head) Head {
	if w.Credits == nil {
		w.Credits = map[string]int{}
	}
	total := 0
	for _, h := range heads {
		weight := cmp.Or(p.Weights[h.Service.Type], 1)
		w.Credits[h.Service.Type] += weight
		total += weight
	}
	best := slices.MaxFunc(heads, func(a, b Head) int { return cmp.Compare(w.Credits[a.Service.Type], w.Credits[b.Service.Type]) })
	w.Credits[best.Service.Type] -= total
	return best
}

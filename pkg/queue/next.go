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
		if !e.Absent && (!inherited || e.TakeMs <= orphan.SinceMs) && (c.TableSeats == 0 || e.PartySize <= c.TableSeats) {
			return Head{Service: service, Entry: e}, true
		}
	}
	return Head{}, false
}

// Pick chooses among the heads, which are in the order of LinesToCall.
func (c Choice) Pick(w *Window, p *Post, heads []Head) (Head, error) {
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

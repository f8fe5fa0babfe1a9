package hall

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/wire"
)

// maxSearched bounds the tickets that one request reads to fill a filtered page.
const maxSearched = 2000

// A source lists candidates for a search, from a sort key on.
type source func(from string, limit int) (rows []store.Row[store.Ref], next string, err error)

// search is a ticket query that has been checked.
type search struct {
	wire.TicketQuery
	// aheads has the place of each ticket that a walk of the lines came to.
	aheads map[int64]int
}

// ListTickets finds tickets by branch or by user.
func (h *Hall) ListTickets(ctx context.Context, req *Request, in *wire.TicketQuery) (*wire.List[*wire.Ticket], error) {
	return read(ctx, h, req, noPlan, func(o *op) (*wire.List[*wire.Ticket], error) {
		s := &search{TicketQuery: *in, aheads: map[int64]int{}}
		candidates, err := s.source(o)
		if err != nil {
			return nil, err
		}
		from, limit, err := pageOf(in.Page)
		if err != nil {
			return nil, err
		}
		list := &wire.List[*wire.Ticket]{Items: []*wire.Ticket{}}
		for searched := 0; searched < maxSearched && len(list.Items) < limit; searched += limit {
			var rows []store.Row[store.Ref]
			if rows, from, err = candidates(from, limit); err != nil {
				return nil, err
			}
			stoppedAt, err := s.fill(o, list, rows, limit)
			if err != nil {
				return nil, err
			}
			if from = cmp.Or(stoppedAt, from); from == "" {
				break
			}
		}
		list.Cursor = cursorOf(from)
		return list, nil
	})
}

// fill adds the rows that match. If the list fills first, it returns the sort key of the last row it used.
func (s *search) fill(o *op, list *wire.List[*wire.Ticket], rows []store.Row[store.Ref], limit int) (string, error) {
	ids := make([]int64, len(rows))
	for i, row := range rows {
		ids[i] = row.Record.TicketID
	}
	tickets, err := o.Tickets(ids)
	if err != nil {
		return "", err
	}
	for i, t := range tickets {
		if len(list.Items) == limit {
			return rows[i-1].SK, nil
		}
		if t == nil || !s.matches(t) {
			continue
		}
		view, err := s.view(o, t)
		if err != nil {
			return "", err
		}
		list.Items = append(list.Items, view)
	}
	return "", nil
}

func (s *search) matches(t *queue.Ticket) bool {
	is := func(wanted, actual string) bool { return wanted == "" || wanted == actual }
	return (s.BranchID == 0 || s.BranchID == t.BranchID) && is(s.ServiceType, t.Service) && is(s.Status, string(t.Status)) &&
		is(s.TicketNo, t.No()) && is(s.Day, t.Day) && is(s.UserID, t.UserID) &&
		(!s.Callable || t.Status != queue.Waiting || !t.Absent())
}

func (s *search) view(o *op, t *queue.Ticket) (*wire.Ticket, error) {
	b, err := o.branch(t.BranchID)
	if err != nil {
		return nil, err
	}
	ahead, walked := s.aheads[t.ID]
	if !walked {
		return o.view(b, t)
	}
	standing, err := o.standing(b.ID, t.Service, "")
	if err != nil {
		return nil, err
	}
	return o.viewAt(b, t, line.Standing{Ahead: ahead, Waiting: standing.Waiting})
}

// source checks the query and picks the narrowest index that has all its tickets.
func (s *search) source(o *op) (source, error) {
	err := o.allow(s.BranchID, queue.Customer, queue.App, queue.Clerk)
	if err != nil {
		return nil, err
	}
	if s.UserID, err = o.userFor(s.UserID); err != nil {
		return nil, err
	}
	s.BranchID = cmp.Or(s.BranchID, o.caller.BranchID)
	s.ServiceType, s.TicketNo = queue.Fold(s.ServiceType), queue.Fold(s.TicketNo)
	if s.Day != "" {
		if err := queue.CheckDay("day", s.Day); err != nil {
			return nil, err
		}
	}
	switch {
	case s.UserID != "":
		return over[store.Ref](o, store.UserRange(s.UserID)), nil
	case s.BranchID == 0:
		return nil, refusal.Invalid("branchId", "is required unless userId is given", "未提供 userId 时不能为空")
	}
	b, err := o.branchFor(s.BranchID, queue.Clerk)
	if err != nil {
		return nil, err
	}
	lines, err := o.linesNamedEver(b, s.ServiceType)
	if err != nil {
		return nil, err
	}
	day := cmp.Or(s.Day, b.Day(o.nowMs))
	switch status := queue.Status(s.Status); {
	case s.TicketNo != "":
		return s.byNumber(o, day)
	case status == queue.Waiting:
		return s.inCallingOrder(o, lines), nil
	case status == queue.Calling, status == queue.Serving:
		return s.atWindows(o)
	case status == queue.Parked, status == queue.Missed && s.Day == "":
		return over[store.Ref](o, store.AsideRange(b.ID, status)), nil
	}
	return over[store.Ref](o, store.DayRange(b.ID, day)), nil
}

// linesNamed is one service's line, or every line for "".
func linesNamed(b *queue.Branch, serviceType string) ([]*queue.Service, error) {
	if serviceType == "" {
		return b.Lines(), nil
	}
	service, err := b.Service(serviceType)
	return []*queue.Service{service}, err
}

// byNumber finds the day's ticket of that number, and a live one of an earlier day.
func (s *search) byNumber(o *op, day string) (source, error) {
	prefix := strings.TrimRight(s.TicketNo, "0123456789")
	number, err := strconv.ParseInt(s.TicketNo[len(prefix):], 10, 64)
	if err != nil || !queue.IsPrefix(prefix) {
		return nil, refusal.Invalid("ticketNo", "%q is not a ticket number such as A001", "%q 不是有效的号码，应形如 A001", s.TicketNo)
	}
	s.TicketNo = (&queue.Ticket{Prefix: prefix, Number: number}).No()
	var ids []int64
	for _, key := range []table.Key{store.NumberKey(s.BranchID, s.TicketNo), store.DayKey(s.BranchID, day, prefix, number)} {
		ref, err := store.Get[store.Ref](o.Tx, key)
		if err != nil {
			return nil, err
		}
		if ref != nil {
			ids = append(ids, ref.TicketID)
		}
	}
	return sourceOf(slices.Compact(ids)), nil
}

func (s *search) atWindows(o *op) (source, error) {
	windows, err := o.startWindows(s.BranchID)()
	var ids []int64
	for _, w := range windows {
		for _, held := range w.Held {
			ids = append(ids, held.TicketID)
		}
	}
	return sourceOf(ids), err
}

func sourceOf(ids []int64) source {
	slices.Sort(ids)
	return func(from string, _ int) (rows []store.Row[store.Ref], next string, err error) {
		for _, id := range ids {
			if sk := store.Sortable(id); sk > from {
				rows = append(rows, store.Row[store.Ref]{SK: sk, Record: &store.Ref{TicketID: id}})
			}
		}
		return rows, "", nil
	}
}

// inCallingOrder merges lines by place.
func (s *search) inCallingOrder(o *op, lines []*queue.Service) source {
	return func(from string, limit int) (rows []store.Row[store.Ref], next string, err error) {
		for _, service := range lines {
			walked, err := s.walk(o, service.Type, queue.Place(from), limit+1)
			if err != nil {
				return nil, "", err
			}
			rows = append(rows, walked...)
		}
		slices.SortFunc(rows, func(a, b store.Row[store.Ref]) int { return cmp.Compare(a.SK, b.SK) })
		if len(rows) > limit {
			return rows[:limit], rows[limit-1].SK, nil
		}
		return rows, "", nil
	}
}

// walk lists n entries of a line. It counts as it goes, so that a page needs no count for each of its tickets.
func (s *search) walk(o *op, serviceType string, after queue.Place, n int) (rows []store.Row[store.Ref], err error) {
	l := o.Line(s.BranchID, serviceType)
	walk := l.After
	if s.Callable {
		walk = l.Callable
	}
	var callableAhead int
	var absent line.Standing
	for e := range walk(after) {
		if len(rows) == 0 || s.Callable {
			// A walk of the callable does not see the absent that it passes.
			if absent, err = o.absent(s.BranchID, serviceType, e.Place); err != nil {
				return nil, err
			}
		}
		if len(rows) == 0 && after != "" {
			standing, err := o.standing(s.BranchID, serviceType, e.Place)
			if err != nil {
				return nil, err
			}
			callableAhead = max(standing.Ahead-absent.Ahead, 0)
		}
		id := e.Place.TicketID()
		s.aheads[id], o.absences[spot{line.ID{BranchID: s.BranchID, Service: serviceType}, e.Place}] = callableAhead+absent.Ahead, absent
		if e.Absent {
			absent.Ahead++
		} else {
			callableAhead++
		}
		if rows = append(rows, store.Row[store.Ref]{SK: string(e.Place), Record: &store.Ref{TicketID: id}}); len(rows) == n {
			break
		}
	}
	return rows, nil
}

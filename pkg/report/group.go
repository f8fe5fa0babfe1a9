package report

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/usher/usher/pkg/refusal"
)

// NoHour is the Hour of a Key that names none.
const NoHour = -1

// Grouping says what a report's rows are told apart by.
type Grouping struct {
	Branch, Day, Hour, Service, Window, Operator, Outcome, Source bool
	// Stages has the rows count stages in place of tickets.
	Stages bool
}

// GroupingOf reads the names of a groupBy, in any order and letter case.
func GroupingOf(names []string) (g Grouping, err error) {
	known := map[string]*bool{
		"branch": &g.Branch, "day": &g.Day, "hour": &g.Hour, "service": &g.Service, "window": &g.Window, "operator": &g.Operator, "outcome": &g.Outcome, "source": &g.Source,
	}
	for _, name := range names {
		if chosen := known[strings.ToLower(name)]; chosen != nil {
			*chosen = true
		} else if name != "" {
			return g, refusal.Invalid("groupBy", "setup.notAGrouping", "written", strconv.Quote(name), "groupings", "branch, day, hour, service, window, operator, outcome, source")
		}
	}
	return g, nil
}

// ByDesk reports whether the totals alone cannot give the rows.
func (g Grouping) ByDesk() bool { return g.Window || g.Operator }

// Key names a row. What the grouping leaves out is empty.
type Key struct {
	BranchID int64 `json:"branchId,omitempty"`
	Cell
	Sort
}

// Compare orders rows by branch, day, hour, service, window, operator, outcome and source.
func (k Key) Compare(other Key) int {
	return cmp.Or(cmp.Compare(k.BranchID, other.BranchID), k.Cell.compare(other.Cell), k.Sort.compare(other.Sort))
}

func (g Grouping) key(branchID int64, cell Cell) Key {
	k := Key{BranchID: kept(g.Branch, branchID), Cell: Cell{
		Day: kept(g.Day, cell.Day), Hour: NoHour, Service: kept(g.Service, cell.Service),
		WindowID: kept(g.Window, cell.WindowID), OperatorID: kept(g.Operator, cell.OperatorID),
	}}
	if g.Hour {
		k.Hour = cell.Hour
	}
	return k
}

func kept[T any](grouped bool, value T) (shown T) {
	if grouped {
		return value
	}
	return shown
}

// Row is one group with its figures.
type Row struct {
	Key
	Figures
}

// Groups gathers roll-ups into rows.
type Groups struct {
	by   Grouping
	sums map[Key]*Sums
}

// NewGroups starts with no rows.
func NewGroups(by Grouping) *Groups { return &Groups{by: by, sums: map[Key]*Sums{}} }

// Add counts a roll-up. Give it the totals, and where the grouping is ByDesk the windows' roll-ups as well.
func (g *Groups) Add(branchID int64, r *Rollup) {
	for sort, part := range r.bySort(g.by.Stages) {
		sums := part.Sums
		if g.by.ByDesk() && r.IsTotal() {
			sums = part.Unplaced
		}
		if sums.Issued != 0 || sums.Transferred != 0 || sums.Ratings != 0 {
			key := g.by.key(branchID, r.Cell)
			key.Sort = Sort{kept(g.by.Outcome, sort.Outcome), kept(g.by.Source, cmp.Or(sort.Source, WalkIn))}
			g.at(key).Add(sums)
		}
	}
}

func (g *Groups) at(k Key) *Sums {
	if g.sums[k] == nil {
		g.sums[k] = &Sums{}
	}
	return g.sums[k]
}

// Fill gives each of the days a row, and each of the services too where rows are no finer than that.
// Call it after the last Add.
func (g *Groups) Fill(branchID int64, days Days, services []string) {
	if !g.by.Service || g.by.Hour || g.by.Outcome || g.by.Source || g.by.ByDesk() {
		services = nil
	}
	visited := map[string]bool{}
	for k := range g.sums {
		visited[k.Day] = true
	}
	for _, day := range days.All() {
		for _, service := range services {
			g.at(g.by.key(branchID, Cell{Day: day, Service: service}))
		}
		if k := g.by.key(branchID, Cell{Day: day, Hour: NoHour}); len(services) == 0 && !visited[k.Day] {
			g.at(k)
		}
	}
}

// Rows are in the order of their keys.
func (g *Groups) Rows() []Row {
	rows := make([]Row, 0, len(g.sums))
	for _, k := range slices.SortedFunc(maps.Keys(g.sums), Key.Compare) {
		rows = append(rows, Row{Key: k, Figures: g.sums[k].Figures()})
	}
	return rows
}

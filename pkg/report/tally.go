package report

// Tally is a row's sums so far.
type Tally struct {
	Key  Key  `json:"key"`
	Sums Sums `json:"sums"`
}

// Len counts the rows so far.
func (g *Groups) Len() int { return len(g.sums) }

// Tallies are what Resume needs to carry on from here, in no order.
func (g *Groups) Tallies() []Tally {
	tallies := make([]Tally, 0, len(g.sums))
	for k, sums := range g.sums {
		tallies = append(tallies, Tally{k, *sums})
	}
	return tallies
}

// Resume adds the Tallies of groups that had the same grouping.
func (g *Groups) Resume(tallies []Tally) {
	for _, t := range tallies {
		g.at(t.Key).Add(t.Sums)
	}
}

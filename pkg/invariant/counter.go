package invariant

import "github.com/usher/usher/pkg/store"

func (a *Audit) noteIssued(n store.Issued) {
	if key := n.Counter(a.nowMs).Key; n.Number > a.issued[key].Number {
		a.issued[key] = n
	}
}

// checkCounters sees that no number which a ticket has had will be drawn again.
func (a *Audit) checkCounters() {
	for _, key := range inOrder(a.issued) {
		n := a.issued[key]
		counter, present := a.kept[store.KindCounter][key]
		if (present || n.CounterIsKept(a.nowMs)) && store.LastNumber(counter.Item) < n.Number {
			a.report("counter %s is behind number %d, which was issued", key.Describe(), n.Number)
			a.put(n.Counter(a.nowMs))
		}
	}
}

package queue

// LineOf is a window's own line when these tickets, and no others, wait for it.
func LineOf(windowID int64, tickets []*Ticket) []Bound {
	w := Window{ID: windowID}
	for _, t := range tickets {
		w.FollowLine(t)
	}
	return w.Line
}

// HeldOf is what a window holds when these tickets, and no others, are at it.
func HeldOf(tickets []*Ticket) []Held {
	var w Window
	for _, t := range tickets {
		w.follow(t)
	}
	return w.Held
}

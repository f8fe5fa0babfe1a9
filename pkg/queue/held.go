package queue

// HeldOf is what a window holds when these tickets, and no others, are at it.
func HeldOf(tickets []*Ticket) []Held {
	var w Window
	for _, t := range tickets {
		w.follow(t)
	}
	return w.Held
}

package estimate

// WaitFor estimates the wait of a ticket that only one window may call, behind so many other calls there.
// How fast the service's whole line has moved says nothing of that, so only its service times count.
func (s State) WaitFor(hall Hall, window Window, place Place) (Estimate, error) {
	alone := State{}
	for service, r := range s {
		alone[service] = Record{Services: r.Services, Approach: r.Approach, Misses: r.Misses}
	}
	var lines []Line
	for _, l := range hall.Lines {
		lines = append(lines, Line{Service: l.Service, ServiceTime: l.ServiceTime})
	}
	e, err := alone.Wait(Hall{Now: hall.Now, Lines: lines, Windows: []Window{window}}, place)
	e.Memo = ""
	return e, err
}

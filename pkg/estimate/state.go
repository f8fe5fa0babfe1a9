package estimate

import (
	"cmp"
	"math"
	"slices"
	"time"
)

const (
	// recent is how many of a kind of event make up "lately".
	recent = 20
	// rare is the same for shares, which take more events to measure.
	rare = 5 * recent
	// doubt is how many events to the contrary a share starts with.
	doubt = 5
	// longestTurns caps one observation, in turns at a window, so that a ticket
	// forgotten overnight does not colour the next morning.
	longestTurns = 10
	// shortestSeconds keeps logarithms and rates finite.
	shortestSeconds = 0.001
)

// State is what a branch has learned, by service. It is stored as JSON. A nil
// State can estimate but not learn.
//
// Each event is told once. Late and reordered events do no harm: every method
// takes all the times it needs from the one event.
type State map[string]Record

// A Record is what one service has learned. Times are in seconds.
type Record struct {
	Services []float64 `json:"services,omitempty"` // the last service times, oldest first
	Approach average   `json:"approach,omitzero"`  // from a call to its start or its miss
	Misses   average   `json:"misses,omitzero"`    // share of calls

	LastJoinMs int64   `json:"lastJoin,omitempty"`
	JoinGap    average `json:"joinGap,omitzero"`
	Favoured   average `json:"favoured,omitzero"` // share of arrivals with a priority
	Level      average `json:"level,omitzero"`    // their priority

	LastCallMs int64   `json:"lastCall,omitempty"`
	CallGap    average `json:"callGap,omitzero"` // while somebody waited
	Waited     average `json:"waited,omitzero"`  // logarithm of the wait for each place
	Excess     average `json:"excess,omitzero"`  // logarithm of real wait over queue-length estimate

	Stay   average `json:"stay,omitzero"`   // time in line, whichever way it ended
	GaveUp average `json:"gaveUp,omitzero"` // share of those stays

	LastCheckInMs int64   `json:"lastCheckIn,omitempty"`
	CheckInGap    average `json:"checkInGap,omitzero"`

	NoShows average `json:"noShows,omitzero"` // share of bookings

	Fit fit `json:"fit,omitzero"`
}

// Joined learns that a ticket entered the line.
func (s State) Joined(service string, priority int, at time.Time) {
	r := s[service]
	if r.LastJoinMs != 0 {
		r.JoinGap.add(r.capped(between(time.UnixMilli(r.LastJoinMs), at)), recent)
	}
	r.LastJoinMs = max(r.LastJoinMs, at.UnixMilli())
	r.Favoured.add(oneIf(priority > 0), rare)
	if priority > 0 {
		r.Level.add(float64(priority), recent)
	}
	s[service] = r
}

// CheckedIn learns that a waiting ticket can now be called.
func (s State) CheckedIn(service string, at time.Time) {
	r := s[service]
	if r.LastCheckInMs != 0 {
		r.CheckInGap.add(r.capped(between(time.UnixMilli(r.LastCheckInMs), at)), recent)
	}
	r.LastCheckInMs = max(r.LastCheckInMs, at.UnixMilli())
	s[service] = r
}

// Kept learns whether someone who had booked came in time.
func (s State) Kept(service string, came bool) {
	r := s[service]
	r.NoShows.add(oneIf(!came), rare)
	s[service] = r
}

// Called learns that a ticket was called in its turn. The memo is that of the
// estimate made when it joined; without one, only the line's pace is learned.
func (s State) Called(service string, joined, at time.Time, memo Memo) {
	r := s[service]
	wait := between(joined, at)
	r.Stay.add(wait, rare)
	r.GaveUp.add(0, rare)
	// Somebody who never stood in line says nothing of how fast it moves.
	if wait > 0 {
		// A late event adds a gap of zero, the call that overtook it having
		// counted both gaps: the mean stays right.
		r.CallGap.add(r.capped(min(wait, r.sinceCall(at))), recent)
		if b, ok := memo.basis(); ok {
			r.Waited.add(logSeconds(wait)-b.logTurns, recent)
			r.Excess.add(clamp(logSeconds(wait)-b.logQueue, clueLimit), recent)
			r.Fit.learn(b, logSeconds(wait))
		}
	}
	r.LastCallMs = max(r.LastCallMs, at.UnixMilli())
	s[service] = r
}

// Left learns that a waiting customer gave up.
func (s State) Left(service string, joined, at time.Time) {
	r := s[service]
	r.Stay.add(between(joined, at), rare)
	r.GaveUp.add(1, rare)
	s[service] = r
}

// Finished learns that a window is done with a customer who came.
func (s State) Finished(call Call, at time.Time) {
	r := s[call.Service]
	started := cmp.Or(call.Started, call.Called)
	r.Approach.add(r.capped(between(call.Called, started)), recent)
	r.Misses.add(0, rare)
	kept := r.Services[max(len(r.Services)-recent+1, 0):]
	r.Services = append(slices.Clone(kept), short(between(started, at)))
	s[call.Service] = r
}

// Missed learns that a window called in vain.
func (s State) Missed(call Call, at time.Time) {
	r := s[call.Service]
	r.Approach.add(r.capped(between(call.Called, at)), recent)
	r.Misses.add(1, rare)
	s[call.Service] = r
}

// serviceSeconds is the mean of the last service times.
func (r Record) serviceSeconds(configured time.Duration) float64 {
	if len(r.Services) == 0 {
		return cmp.Or(max(configured, 0), DefaultServiceTime).Seconds()
	}
	var first, sum float64
	for _, s := range r.Services {
		first += s
	}
	for _, s := range r.Services {
		sum += min(s, r.longestService(first-s))
	}
	return max(sum/float64(len(r.Services)), shortestSeconds)
}

// longestService is the most that one service counts for, given the sum of the others.
func (r Record) longestService(others float64) float64 {
	if len(r.Services) == 1 {
		return math.Inf(1)
	}
	return longestTurns * others / float64(len(r.Services)-1)
}

// turnSeconds is how long one call takes up a window.
func (r Record) turnSeconds(configured time.Duration) float64 {
	return r.Approach.mean() + (1-r.Misses.share())*r.serviceSeconds(configured)
}

func (r Record) capped(seconds float64) float64 {
	return min(seconds, longestTurns*r.beat(r.turnSeconds(0)))
}

// beat is the line's own unit of time: a turn at a window, or the gap between
// calls where something unseen, such as a meal, holds the windows up.
func (r Record) beat(turn float64) float64 { return max(turn, r.CallGap.mean()) }

func (r Record) sinceCall(now time.Time) float64 {
	return between(time.UnixMilli(r.LastCallMs), now)
}

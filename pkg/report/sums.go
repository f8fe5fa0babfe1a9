// Package report is the arithmetic of reports: roll-ups, their rows, call records and staffing.
// It is pure: it has no I/O and no clock. docs/reports.md defines the figures.
package report

import (
	"math"
	"slices"
)

// Sums is what is known of a group of tickets. All of it adds, so groups merge exactly and in any order.
type Sums struct {
	Counts
	Waits Waits `json:"waits,omitempty"`
}

// Counts are the plain sums. The waits and times are those of finished tickets.
type Counts struct {
	Issued       int64 `json:"issued,omitempty"`
	Finished     int64 `json:"finished,omitempty"`
	Missed       int64 `json:"missed,omitempty"`
	Cancelled    int64 `json:"cancelled,omitempty"`
	Expired      int64 `json:"expired,omitempty"`
	Transferred  int64 `json:"transferred,omitempty"`
	WithinTarget int64 `json:"withinTarget,omitempty"`
	WaitMs       int64 `json:"waitMs,omitempty"`
	ServiceMs    int64 `json:"serviceMs,omitempty"`
	HandleMs     int64 `json:"handleMs,omitempty"`
	// BusySeconds is the time for which calls held their windows, however they ended. BusySquares sums its squares.
	BusySeconds int64 `json:"busySeconds,omitempty"`
	BusySquares int64 `json:"busySquares,omitempty"`
	Ratings     int64 `json:"ratings,omitempty"`
	Stars       int64 `json:"stars,omitempty"`
}

// Add adds other to s.
func (s *Sums) Add(other Sums) { s.addTimes(1, other) }

// addTimes adds for a sign of 1, and takes away for -1.
func (s *Sums) addTimes(sign int64, other Sums) {
	s.Issued += sign * other.Issued
	s.Finished += sign * other.Finished
	s.Missed += sign * other.Missed
	s.Cancelled += sign * other.Cancelled
	s.Expired += sign * other.Expired
	s.Transferred += sign * other.Transferred
	s.WithinTarget += sign * other.WithinTarget
	s.WaitMs += sign * other.WaitMs
	s.ServiceMs += sign * other.ServiceMs
	s.HandleMs += sign * other.HandleMs
	s.BusySeconds += sign * other.BusySeconds
	s.BusySquares += sign * other.BusySquares
	s.Ratings += sign * other.Ratings
	s.Stars += sign * other.Stars
	s.Waits.add(sign, other.Waits)
}

// IsZero reports whether adding the sums would change nothing. JSON leaves such sums out.
func (s Sums) IsZero() bool {
	return s.Counts == Counts{} && !slices.ContainsFunc(s.Waits, func(n int64) bool { return n != 0 })
}

// Equal reports whether two sums would give the same figures in any group.
func (s Sums) Equal(other Sums) bool {
	return s.Counts == other.Counts && slices.Equal(s.Waits, other.Waits)
}

// Figures are a report's columns.
type Figures struct {
	Issued            int64   `json:"issued" doc:"Tickets taken. Each is finished, missed, cancelled, expired or open."`
	Finished          int64   `json:"finished"`
	Missed            int64   `json:"missed" doc:"Did not answer their last call, and have not come back."`
	Cancelled         int64   `json:"cancelled"`
	Expired           int64   `json:"expired" doc:"Left waiting or parked until they expired."`
	Open              int64   `json:"open" doc:"Still waiting, parked or at a window."`
	Transferred       int64   `json:"transferred" doc:"Transfers out, and stages that were finished with another to follow."`
	MissRate          float64 `json:"missRate" doc:"missed over issued."`
	AvgWaitSeconds    int64   `json:"avgWaitSeconds" doc:"From the take, or a later booked time, to the last call; for a stage, its time in the line. This and what follows are of finished tickets."`
	AvgServiceSeconds int64   `json:"avgServiceSeconds" doc:"From the start of service, or else the last call, to the finish."`
	AvgHandleSeconds  int64   `json:"avgHandleSeconds" doc:"From the last call to the finish."`
	MedianWaitSeconds int64   `json:"medianWaitSeconds" doc:"Within 2.5%."`
	P90WaitSeconds    int64   `json:"p90WaitSeconds" doc:"Within 2.5%."`
	WithinTargetRate  float64 `json:"withinTargetRate" doc:"The share that waited no longer than the branch's target."`
	Ratings           int64   `json:"ratings" doc:"How many were rated. Counting stages, a visit's rating goes to each service, window and operator that it met."`
	AvgStars          float64 `json:"avgStars" doc:"Their mean, from 1 to 5; 0 without ratings."`
}

// Figures works out the columns. A count is below zero only while an earlier event is still on its way, and then shows as zero.
func (s Sums) Figures() Figures {
	missed := max(s.Missed, 0)
	ended := s.Finished + missed + s.Cancelled + s.Expired
	issued := max(s.Issued, ended)
	mean := func(totalMs int64) int64 { return wholeSeconds(totalMs / max(s.Finished, 1)) }
	return Figures{
		Issued: issued, Finished: s.Finished, Missed: missed, Cancelled: s.Cancelled, Expired: s.Expired,
		Open: issued - ended, Transferred: s.Transferred, MissRate: Rate(missed, issued),
		AvgWaitSeconds: mean(s.WaitMs), AvgServiceSeconds: mean(s.ServiceMs), AvgHandleSeconds: mean(s.HandleMs),
		MedianWaitSeconds: s.Waits.percentile(50), P90WaitSeconds: s.Waits.percentile(90),
		WithinTargetRate: Rate(s.WithinTarget, s.Finished),
		Ratings:          s.Ratings, AvgStars: math.Round(Rate(s.Stars, s.Ratings)*100) / 100,
	}
}

func wholeSeconds(ms int64) int64 { return (ms + 500) / 1000 }

// Rate has four decimal places.
func Rate(part, whole int64) float64 {
	if whole == 0 {
		return 0
	}
	return float64((part*10_000+whole/2)/whole) / 10_000
}

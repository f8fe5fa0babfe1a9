// Package calendar writes iCalendar files. It is apart from package booking so that only the functions which
// write one link its library.
package calendar

import (
	ics "github.com/arran4/golang-ical"

	"github.com/usher/usher/pkg/booking"
)

// File is a calendar with one entry. Its times are in UTC, which every program reads in its user's own zone.
func File(e booking.Entry) string {
	file := ics.NewCalendar()
	file.SetProductId("-//Usher//Bookings//EN")
	file.SetMethod(ics.MethodPublish)
	event := file.AddEvent(e.UID)
	event.SetSequence(e.Sequence)
	event.SetDtStampTime(e.Changed)
	event.SetStartAt(e.Start)
	event.SetEndAt(e.End)
	event.SetSummary(e.Title)
	event.SetLocation(e.Location)
	event.SetDescription(e.Directions)
	event.SetStatus(ics.ObjectStatusConfirmed)
	if e.Cancelled {
		event.SetStatus(ics.ObjectStatusCancelled)
	}
	return file.Serialize(ics.WithNewLineWindows)
}

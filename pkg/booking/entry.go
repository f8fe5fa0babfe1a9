package booking

import "time"

// Entry is a booking as a calendar program shows it. Package calendar writes it as a file.
type Entry struct {
	// UID stays the same and Sequence rises, so that saving the file again moves or cancels the first entry.
	UID                         string
	Sequence                    int
	Title, Location, Directions string
	Start, End, Changed         time.Time
	Cancelled                   bool
}

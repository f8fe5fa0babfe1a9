package line

import (
	"crypto/rand"
	"strings"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

// awayPrefix cannot begin a service's type, which is in upper case.
const awayPrefix = "away:"

// Away names those of a line who must still check in. To Redis and the stamps they are a line of their own.
//
// A line has that second stamp from the first time that it uses check-in. Release 1 keeps it and renews only the first.
// So the two are equal exactly while the line is tidy (see store.Line.Tidy) and both its copies can be trusted.
func (id ID) Away() ID { return ID{BranchID: id.BranchID, Service: awayPrefix + id.Service} }

// Untidy is the away stamp of a line that could not be tidied yet.
const Untidy = "untidy"

// UsesCheckIn reports whether a line has ever used check-in, as far as the dispatcher has seen.
func UsesCheckIn(stamps map[string]string, id ID) bool { return stamps[id.Away().Service] != "" }

// IsTidy reports whether a line's absent tickets are all in its away part, and nobody else is.
func IsTidy(stamps map[string]string, id ID) bool {
	return UsesCheckIn(stamps, id) && stamps[id.Away().Service] == stamps[id.Service]
}

// Copies names what Redis is to hold of a line.
func Copies(stamps map[string]string, id ID) []ID {
	if IsTidy(stamps, id) {
		return []ID{id, id.Away()}
	}
	return []ID{id}
}

// Distrusted gives a branch's lines stamps that no copy in Redis holds. It keeps the names, which say what lines there
// have been and which of them use check-in, and adds the lines in which one of the live tickets is absent.
func Distrusted(stamps map[string]string, live []*queue.Ticket) map[string]string {
	fresh := map[string]string{}
	for name := range stamps {
		if _, away := split(name); away {
			fresh[name] = Untidy
		} else {
			fresh[name] = rand.Text()
		}
	}
	for _, t := range live {
		if t.Status == queue.Waiting && t.Absent() {
			fresh[awayPrefix+t.Service] = Untidy
		}
	}
	return fresh
}

// split gives a line's service, and whether only its absent tickets are meant.
func split(name string) (serviceType string, away bool) { return strings.CutPrefix(name, awayPrefix) }

// Absent is Standing among those who must still check in.
func (o *Order) Absent(tx *store.Tx, id ID, stamps map[string]string, place queue.Place) (Standing, error) {
	l := tx.Line(id.BranchID, id.Service)
	if !IsTidy(stamps, id) || l.CountFront("").Whole {
		var absent Standing
		for e := range l.FromFront() {
			if e.Absent {
				absent.Waiting++
			}
			if e.Absent && e.Place < place {
				absent.Ahead++
			}
		}
		return absent, tx.Err()
	}
	if o.Sets != nil {
		if ahead, waiting, err := o.Sets.Count(tx.Context(), id.Away(), stamps[id.Service], place); err == nil {
			return Standing{ahead, waiting}, nil
		}
		o.FellBack()
	}
	ahead, waiting, err := l.CountAway(place)
	return Standing{ahead, waiting}, err
}

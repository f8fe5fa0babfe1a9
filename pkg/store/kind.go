package store

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/report"
	"github.com/usher/usher/pkg/table"
)

// Kind is what an item is, as far as its key tells. It is for reading the whole table, which no request does.
type Kind string

// The kinds that something is known of. A new kind of item needs no name here: it is KindOther, and is left alone.
const (
	KindOther      Kind = "item"
	KindBranch     Kind = "branch"
	KindSpare      Kind = "spare copy of a branch"
	KindBranchName Kind = "branch's name"
	KindState      Kind = "branch's state"
	KindWindow     Kind = "window"
	KindTicket     Kind = "ticket"
	KindHistory    Kind = "step of history"
	KindEntry      Kind = "line entry"
	KindNumber     Kind = "hold on a number"
	KindClaim      Kind = "quota slot"
	KindAside      Kind = "missed or parked entry"
	KindDay        Kind = "day's entry"
	KindCounter    Kind = "counter"
	KindBooking    Kind = "booking"
	KindSeat       Kind = "seat of a slot"
	KindTask       Kind = "task"
	KindKey        Kind = "key"
	KindRollup     Kind = "roll-up"
)

// KindOf tells an item's kind.
func KindOf(key table.Key) Kind {
	family, _, _ := strings.Cut(key.PK, "#")
	switch {
	case family == "B":
		return kindInBranch(key)
	case key.PK == branchesPK:
		return KindBranchName
	case family == "T" && key.SK == ticketSK:
		return KindTicket
	case family == "T" && key.SK == bookingSK:
		return KindBooking
	case family == "T" && strings.HasPrefix(key.SK, historyPrefix):
		return KindHistory
	case family == "U" && strings.HasPrefix(key.SK, "LIVE#"):
		return KindClaim
	case family == "TASK":
		return KindTask
	case family == "KEY", family == "KEYS", family == "U" && strings.HasPrefix(key.SK, "KEY#"):
		return KindKey
	}
	return KindOther
}

func kindInBranch(key table.Key) Kind {
	id := BranchOf(key)
	switch part, _, _ := strings.Cut(branchPart(key.PK), "#"); {
	case key == BranchKey(id):
		return KindBranch
	case key == SpareKey(id):
		return KindSpare
	case key == StateKey(id):
		return KindState
	case part == "WINDOWS":
		return KindWindow
	case (part == "LINE" || part == "AWAY") && key.SK == string(PlaceIn(key)):
		return KindEntry
	case part == "NUMBER" && key.SK == only:
		return KindNumber
	case part == "COUNTER" && key.SK == only:
		return KindCounter
	case part == string(queue.Missed), part == string(queue.Parked):
		return KindAside
	case part == "SLOTS":
		return KindSeat
	case part == "DAY":
		return KindDay
	case part == totalsPart, part == desksPart:
		return KindRollup
	}
	return KindOther
}

// NewRecord is an empty record of the kind, to decode into; nil if the store knows of none.
func (k Kind) NewRecord() any {
	switch k {
	case KindBranch, KindSpare:
		return new(queue.Branch)
	case KindBranchName:
		return new(BranchName)
	case KindState:
		return new(State)
	case KindWindow:
		return new(queue.Window)
	case KindTicket:
		return new(queue.Ticket)
	case KindHistory:
		return new(queue.Event)
	case KindEntry:
		return new(queue.Entry)
	case KindNumber, KindDay:
		return new(Ref)
	case KindClaim:
		return new(Claim)
	case KindAside:
		return new(Aside)
	case KindBooking:
		return new(booking.Booking)
	case KindSeat:
		return new(booking.Seat)
	case KindTask:
		return new(Task)
	case KindKey:
		return new(Credential)
	case KindRollup:
		return new(report.Rollup)
	}
	return nil
}

// BranchOf is the branch in whose partitions an item is, or 0.
func BranchOf(key table.Key) int64 {
	rest, ok := strings.CutPrefix(key.PK, "B#")
	if !ok {
		return 0
	}
	digits, _, _ := strings.Cut(rest, "#")
	id, _ := strconv.ParseInt(digits, 10, 64)
	return id
}

var endsInPlace = regexp.MustCompile(`\d{14}\.\d{7}\.[0-9a-z]{12,}$`)

// PlaceIn is the place in a line with which a sort key ends, or "".
func PlaceIn(key table.Key) queue.Place { return queue.Place(endsInPlace.FindString(key.SK)) }

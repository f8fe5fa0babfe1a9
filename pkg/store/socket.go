package store

import (
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/words"
)

// socketKeepMs outlasts the two hours for which a socket can stay open.
const socketKeepMs = 125 * 60 * 1000

// Socket is what a connection has subscribed to, kept so that a disconnect can undo it.
type Socket struct {
	ID string `json:"id"`
	// BranchID is the branch it follows, or 0.
	BranchID int64   `json:"branchId,omitempty"`
	Watches  []Watch `json:"watches,omitempty"`
	// Compact is set once it has asked for small frames.
	Compact bool `json:"compact,omitempty"`
	// Language is that of its errors.
	Language words.Language `json:"language,omitempty"`
}

// Watch names a watched ticket.
type Watch struct {
	BranchID int64 `json:"branchId"`
	TicketID int64 `json:"ticketId"`
}

// Subscriber is a socket in the list of a branch's displays or of a ticket's phones.
type Subscriber struct {
	SocketID string `json:"socketId"`
	SinceMs  int64  `json:"sinceMs"`
	Keyed    bool   `json:"keyed,omitempty"`
	Compact  bool   `json:"compact,omitempty"`
	// Refusals counts the posts that it has refused in a row, and RefusingMs is when the first was.
	Refusals   int   `json:"refusals,omitempty"`
	RefusingMs int64 `json:"refusingMs,omitempty"`
	// The rest are a phone's. KeyID is set where a key watches rather than the ticket's token.
	KeyID    string `json:"keyId,omitempty"`
	ByClerk  bool   `json:"byClerk,omitempty"`
	TicketID int64  `json:"ticketId,omitempty"`
	Language string `json:"language,omitempty"`
}

func socketKey(id string) table.Key { return table.Key{PK: "SOCKET#" + id, SK: only} }

// DisplayRange has a Subscriber for each socket that follows a branch.
func DisplayRange(branchID int64) table.Range { return table.Range{PK: BranchPK(branchID, "DISPLAYS")} }

// WatchRange has a Subscriber for each socket that watches a ticket.
func WatchRange(w Watch) table.Range { return Under(PhoneRange(w.BranchID).PK, Sortable(w.TicketID)) }

// PhoneRange is every WatchRange of a branch.
func PhoneRange(branchID int64) table.Range { return table.Range{PK: BranchPK(branchID, "PHONES")} }

// Socket reads a connection's subscriptions, which start empty.
func (tx *Tx) Socket(id string) (*Socket, error) {
	s, err := Get[Socket](tx, socketKey(id))
	if s == nil {
		s = &Socket{ID: id}
	}
	return s, err
}

// SaveSocket writes a connection's record.
func (tx *Tx) SaveSocket(s *Socket) { tx.Replace(socketKey(s.ID), s, tx.nowMs+socketKeepMs) }

func subscriberKey(list table.Range, socketID string) table.Key {
	return table.Key{PK: list.PK, SK: list.After + socketID}
}

// Subscribe adds a socket to a list, and saves it.
func (tx *Tx) Subscribe(s *Socket, list table.Range, subscriber Subscriber) {
	subscriber.SocketID, subscriber.SinceMs = s.ID, tx.nowMs
	tx.Put(subscriberKey(list, s.ID), subscriber, tx.nowMs+socketKeepMs)
	tx.SaveSocket(s)
}

// ChangeSubscriber rewrites a socket's entry in a list, if it is still there.
func (tx *Tx) ChangeSubscriber(list table.Range, socketID string, change func(*Subscriber)) error {
	key := subscriberKey(list, socketID)
	subscriber, err := Get[Subscriber](tx, key)
	if subscriber != nil {
		change(subscriber)
		tx.Replace(key, subscriber, subscriber.SinceMs+socketKeepMs)
	}
	return err
}

// Unsubscribe takes a socket off a list.
func (tx *Tx) Unsubscribe(list table.Range, socketID string) {
	tx.Delete(subscriberKey(list, socketID))
}

// UnsubscribeAll takes a socket off all its lists. Its own record is left to expire, which costs nothing.
func (tx *Tx) UnsubscribeAll(s *Socket) {
	if s.BranchID != 0 {
		tx.Unsubscribe(DisplayRange(s.BranchID), s.ID)
	}
	for _, w := range s.Watches {
		tx.Unsubscribe(WatchRange(w), s.ID)
	}
}

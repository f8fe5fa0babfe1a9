package store

import (
	"bytes"
	"slices"
	"strings"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/table"
)

// Belonging is one item of a customer's partition.
type Belonging struct {
	item table.Item
	// TicketID is set where it points at a ticket, or at the booking of that id.
	TicketID int64
	IsKey    bool
}

// Belongings lists a customer's next few items, expired ones too, since the table may keep those for days.
// Keys come first, so that the customer adds nothing meanwhile, and tickets and bookings before what is left.
func (tx *Tx) Belongings(userID string, limit int) ([]Belonging, error) {
	pk, keys, tickets := UserPK(userID), CustomerKeysRange(userID), UserRange(userID)
	for _, r := range []table.Range{keys, tickets, UserBookingRange(userID, 0), {PK: pk}} {
		items, _, err := tx.startQuery(Page(r, "", limit))()
		if err != nil {
			return nil, err
		}
		var found []Belonging
		for _, item := range items {
			b := Belonging{item: item, IsKey: strings.HasPrefix(item.SK, keys.After)}
			if kind, _, _ := strings.Cut(item.SK, "#"); slices.Contains([]string{"TICKET", "LIVE", userBookingPrefix, bookingClaimPrefix}, kind) {
				ref, err := decode[Ref](item)
				if err != nil {
					return nil, err
				}
				b.TicketID = ref.TicketID
			}
			found = append(found, b)
		}
		if len(found) > 0 {
			return found, nil
		}
	}
	return nil, nil
}

// Forget deletes a belonging, and the key or stored answer that it points at.
func (tx *Tx) Forget(b Belonging) {
	tx.forget(b.item)
	if b.IsKey {
		_, keyID, _ := strings.Cut(b.item.SK, "#")
		tx.Delete(CredentialKey(keyID))
	}
}

func (tx *Tx) forget(item table.Item) {
	tx.Delete(item.Key)
	if receiptPK, traced := strings.CutPrefix(item.SK, tracePrefix); traced {
		// The receipt stays, empty, so that a retry of its request still does nothing twice.
		tx.Put(table.Key{PK: receiptPK, SK: only}, sealed{}, item.ExpiresAt*1000)
	}
}

// Scrub takes up to limit items of a ticket's partition out of the table, or its customer out of them, and reports
// whether that was all. It leaves a ticket that is kept to SaveTicket, its history fit for reports, and a booking to ForgetBooking.
func (tx *Tx) Scrub(ticketID int64, kept, booked bool, limit int) (done bool, err error) {
	items, _, err := tx.startQuery(table.Range{PK: TicketPK(ticketID)})()
	if err != nil {
		return false, err
	}
	for _, item := range items {
		if len(tx.writes) >= limit {
			return false, nil
		}
		switch {
		case kept && item.SK == ticketSK, booked && item.SK == bookingSK:
		case kept && strings.HasPrefix(item.SK, historyPrefix):
			if err := tx.scrubEvent(item); err != nil {
				return false, err
			}
		default:
			tx.forget(item)
		}
	}
	return true, nil
}

// scrubEvent rewrites a history record only if it holds something personal.
func (tx *Tx) scrubEvent(item table.Item) error {
	e, err := decode[queue.Event](item)
	if err != nil {
		return err
	}
	before := tx.item(item.Key, e, 0).Data
	Anonymize(e)
	if !bytes.Equal(before, tx.item(item.Key, e, 0).Data) {
		tx.Put(item.Key, e, item.ExpiresAt*1000)
	}
	return nil
}

package store

import (
	"strconv"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/table"
)

// counterKeepDays outlasts any change of time zone or day's start that could bring a day back.
const counterKeepDays = 7

const counterPrefix = "COUNTER#"

func counterKey(branchID int64, day, prefix string) table.Key {
	return table.Key{PK: BranchPK(branchID, counterPrefix+day+"#"+prefix), SK: only}
}

func counterExpiresAt(nowMs int64) int64 { return (nowMs + counterKeepDays*dayMs) / 1000 }

// NumberKey holds a Ref for as long as a live ticket shows that number.
func NumberKey(branchID int64, ticketNo string) table.Key {
	return table.Key{PK: BranchPK(branchID, "NUMBER#"+ticketNo), SK: only}
}

// DrawNumber draws a prefix's next number of the day, at once and outside the commit. It answers
// table.ErrCapped after limit draws, whether or not they became tickets; a limit of 0 is none.
// again replaces a number that a live ticket of an earlier day still holds.
func (tx *Tx) DrawNumber(branchID int64, day, prefix string, limit int, again bool) (table.Drawn, error) {
	return tx.store.table.Draw(tx.ctx, table.Draw{
		Key:   counterKey(branchID, day, prefix),
		NowMs: tx.nowMs, Cap: int64(limit), Again: again, ExpiresAt: counterExpiresAt(tx.nowMs),
	})
}

// Claim is a live ticket that counts toward its holder's quota for a line.
type Claim struct {
	Ref
	TicketNo string `json:"ticketNo"`
	Slot     int64  `json:"slot"`
	From     string `json:"from,omitempty"`
}

// AnonymousHolder stands for everyone who takes without a key at a branch.
func AnonymousHolder(branchID int64) string { return "anonymous#" + strconv.FormatInt(branchID, 10) }

func claimsPrefix(branchID int64) string { return "LIVE#" + strconv.FormatInt(branchID, 10) }

// ClaimRange has a holder's Claims at a branch; for one service, unless that is "".
func ClaimRange(holder string, branchID int64, serviceType string) table.Range {
	if serviceType == "" {
		return Under(holderPK(holder), claimsPrefix(branchID))
	}
	return Under(holderPK(holder), claimsPrefix(branchID)+"#"+serviceType)
}

func claimKey(t *queue.Ticket) table.Key {
	r := ClaimRange(t.Claim.Holder, t.BranchID, t.Service)
	return table.Key{PK: r.PK, SK: r.After + strconv.FormatInt(t.Claim.Slot, 10)}
}

func claimOf(t *queue.Ticket) Claim {
	return Claim{Ref: Ref{t.ID}, TicketNo: t.No(), Slot: t.Claim.Slot, From: t.Claim.From}
}

package papers

import (
	"cmp"
	"strings"

	"github.com/usher/usher/pkg/refusal"
)

// The states of a case.
const (
	Open   = "open"
	Closed = "closed"
)

// These keep a case well within one item. A customer may fill half, so that staff always have room.
const (
	maxEntries   = 200
	maxCaseBytes = 32 << 10
	maxNote      = 2000
	maxProgress  = 200
)

// Case is a customer's matter with one service, across visits and branches. Nothing in it is overwritten:
// each change adds an entry.
type Case struct {
	Service  string  `json:"service"`
	Status   string  `json:"status"`
	Progress string  `json:"progress,omitempty"`
	Entries  []Entry `json:"entries"`
	// Version rises with every change; 0 is a case not yet begun.
	Version int64 `json:"version"`
}

// Entry is one change of a case: its note, and the progress and status if it changed them.
type Entry struct {
	Note       string `json:"note,omitempty"`
	Progress   string `json:"progress,omitempty"`
	Status     string `json:"status,omitempty"`
	AtMs       int64  `json:"atMs"`
	BranchID   int64  `json:"branchId,omitempty"`
	BranchName string `json:"branchName,omitempty"`
	Role       string `json:"role"`
	KeyID      string `json:"keyId,omitempty"`
	KeyName    string `json:"keyName,omitempty"`
	OperatorID string `json:"operatorId,omitempty"`
}

// Edit is a change that an editor made while looking at one version.
type Edit struct {
	Entry
	Version    int64
	ByCustomer bool
	// Restart empties a closed case, for a new matter.
	Restart bool
}

// Apply makes the change, unless someone else's came first.
func (c *Case) Apply(e Edit) error {
	e.Note, e.Progress = strings.TrimSpace(e.Note), strings.TrimSpace(e.Progress)
	if err := cmp.Or(c.admit(e), checkText("note", e.Note, maxNote), checkText("progress", e.Progress, maxProgress)); err != nil {
		return err
	}
	next := *c
	if e.Restart {
		next = Case{Service: c.Service}
	}
	if e.Progress == next.Progress {
		e.Progress = ""
	}
	if e.Status == next.Status {
		e.Status = ""
	}
	next.Status, next.Progress = cmp.Or(e.Status, next.Status, Open), cmp.Or(e.Progress, next.Progress)
	next.Entries = append(next.Entries[:len(next.Entries):len(next.Entries)], e.Entry)
	next.Version = c.Version + 1
	// A full case can still be closed, and then restarted.
	if onlyCloses := e.Status == Closed && e.Note == "" && e.Progress == ""; !onlyCloses && next.overfull(e.ByCustomer) {
		return refusal.Conflict("CASE_FULL", "refusal.caseFull")
	}
	*c = next
	return nil
}

func (c *Case) admit(e Edit) error {
	switch {
	case e.Note == "" && e.Progress == "" && e.Status == "":
		return refusal.Invalid("note", "refusal.emptyCaseEntry")
	case e.ByCustomer && (c.Version == 0 || e.Progress != "" || e.Status != "" || e.Restart):
		return refusal.Forbidden("refusal.customerOnlyNotes")
	case e.Version != c.Version:
		return refusal.Conflict("CASE_CHANGED", "refusal.caseChanged", "version", c.Version).In("version").With("version", c.Version)
	case e.Restart && c.Status != Closed:
		return refusal.Conflict("CASE_OPEN", "setup.caseOpen").In("restart")
	}
	return nil
}

func (c *Case) overfull(byCustomer bool) bool {
	entries, bytes := len(c.Entries), 0
	for _, e := range c.Entries {
		bytes += len(e.Note) + len(e.Progress) + len(e.BranchName) + len(e.KeyName) + len(e.OperatorID)
	}
	if byCustomer {
		entries, bytes = 2*entries, 2*bytes
	}
	return entries > maxEntries || bytes > maxCaseBytes
}

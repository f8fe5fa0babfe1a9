package queue

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/usher/usher/pkg/refusal"
)

// maxPapersBytes bounds a branch's checklists and forms, since every request reads its description.
const maxPapersBytes = 96 << 10

func (d *Description) validatePapers() error {
	bytes := 0
	for i, s := range d.Services {
		field := fmt.Sprintf("services[%d]", i)
		if err := cmp.Or(s.Checklist.Validate(field+".checklist"), s.Form.Validate(field+".form")); err != nil {
			return err
		}
		encoded, err := json.Marshal([]any{s.Checklist, s.Form})
		if err != nil {
			return err
		}
		if bytes += len(encoded); bytes > maxPapersBytes {
			return refusal.Invalid(field, "setup.papersTooLarge", "size", maxPapersBytes>>10)
		}
	}
	return nil
}

// TicketPapers is what a ticket keeps of its take's checklist and draft.
type TicketPapers struct {
	// Confirmed is the checklist of which the take confirmed every item.
	Confirmed *ChecklistRef `json:"confirmed,omitempty"`
	DraftID   string        `json:"draftId,omitempty"`
}

// ChecklistRef names one version of a service's checklist. It outlasts a transfer to another service.
type ChecklistRef struct {
	Service string `json:"service"`
	Version int64  `json:"version"`
}

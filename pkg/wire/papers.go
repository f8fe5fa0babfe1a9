package wire

// TakePapers is what a take says of the service's checklist and form.
type TakePapers struct {
	Checklist        []string       `json:"checklist,omitempty" maxItems:"60" maxLength:"60" doc:"The ids of the checklist's items that the customer confirms. A remote take needs them all."`
	ChecklistVersion int64          `json:"checklistVersion,omitempty" minimum:"1" doc:"The version that the customer was shown. Any but the present one gets 409 CHECKLIST_CHANGED."`
	DraftID          string         `json:"draftId,omitempty" accept:"number" maxLength:"64" doc:"Hands in one of the customer's drafts, which must be complete."`
	Values           map[string]any `json:"values,omitempty" maxProperties:"40" doc:"Hands in the service's form, by field id, without a draft or a key."`
}

// TicketPapers is what a ticket shows of its checklist, draft and subscriptions.
type TicketPapers struct {
	ChecklistVersion int64          `json:"checklistVersion,omitempty" doc:"The version of the checklist that its take confirmed."`
	Subscriptions    []Subscription `json:"subscriptions,omitempty" doc:"Given by subscribe only."`
}

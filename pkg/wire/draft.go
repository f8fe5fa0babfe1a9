package wire

import "github.com/usher/usher/pkg/papers"

// Owner names the customer that an app or admin acts for. A customer's own id comes from its key.
type Owner struct {
	UserID string `json:"userId,omitempty" accept:"number" maxLength:"256"`
}

// SaveDraft replaces a customer's draft of one branch's form for a service.
type SaveDraft struct {
	BranchRef
	ServiceType string         `json:"serviceType" minLength:"1" maxLength:"60"`
	Values      map[string]any `json:"values" maxProperties:"40" doc:"By field id. Required fields may be left for later."`
	IfVersion   *int64         `json:"ifVersion,omitempty" minimum:"0" doc:"Refuses with 409 DRAFT_CHANGED unless the draft is at this version; 0 for a new one."`
	Owner
}

// DraftRef names a draft.
type DraftRef struct {
	DraftID string `json:"draftId" accept:"number" minLength:"1" maxLength:"64"`
	Owner
}

// DraftQuery lists a customer's drafts.
type DraftQuery struct {
	BranchID    int64  `json:"branchId,omitempty" accept:"string" minimum:"1" maximum:"9007199254740991"`
	ServiceType string `json:"serviceType,omitempty" maxLength:"60"`
	Owner
	Page
}

// Draft is a form as far as it is filled in.
type Draft struct {
	DraftID     string          `json:"draftId,omitempty" doc:"Absent for values that came with a take."`
	BranchID    int64           `json:"branchId"`
	ServiceType string          `json:"serviceType"`
	Values      map[string]any  `json:"values"`
	Answers     []papers.Answer `json:"answers" doc:"The same values in the form's order, with their labels."`
	Missing     []string        `json:"missing" doc:"The required fields that were empty when it was saved."`
	Version     int64           `json:"version"`
	SaveTime    string          `json:"saveTime" format:"date-time"`
	ExpireTime  string          `json:"expireTime" format:"date-time"`
}

// Papers are what a clerk needs beside a ticket.
type Papers struct {
	Checklist *papers.Checklist `json:"checklist" doc:"As it was confirmed, else as it is now."`
	Confirmed bool              `json:"confirmed" doc:"Whether the take confirmed every item."`
	Draft     *Draft            `json:"draft"`
	Case      *Case             `json:"case"`
}

package wire

// CaseQuery finds cases. Staff of a branch name the customer's live ticket there.
type CaseQuery struct {
	TicketID    int64  `json:"ticketId,omitempty" accept:"string" minimum:"1" maximum:"9007199254740991"`
	ServiceType string `json:"serviceType,omitempty" maxLength:"60"`
	Owner
	Page
}

// SaveCase begins or continues a case.
type SaveCase struct {
	TicketID    int64  `json:"ticketId,omitempty" accept:"string" minimum:"1" maximum:"9007199254740991" doc:"The customer's live ticket; required of a branch's staff."`
	ServiceType string `json:"serviceType,omitempty" maxLength:"40" doc:"Default: the ticket's."`
	Version     int64  `json:"version,omitempty" minimum:"0" doc:"The version that the editor read; 0 to begin a case. Any other gets 409 CASE_CHANGED."`
	Note        string `json:"note,omitempty" maxLength:"2000" doc:"The customer can read it."`
	Progress    string `json:"progress,omitempty" maxLength:"200" doc:"Where the matter stands."`
	Status      string `json:"status,omitempty" enum:"open,closed"`
	Restart     bool   `json:"restart,omitempty" doc:"Empties a closed case first, for a new matter."`
	Owner
	Operator
}

// Case is a customer's matter with one service, across visits and branches.
type Case struct {
	ServiceType string      `json:"serviceType"`
	Status      string      `json:"status" enum:"open,closed"`
	Progress    string      `json:"progress"`
	Version     int64       `json:"version"`
	Entries     []CaseEntry `json:"entries" doc:"Oldest first."`
	ExpireTime  string      `json:"expireTime" format:"date-time"`
}

// CaseEntry is one change of a case.
type CaseEntry struct {
	Time       string `json:"time" format:"date-time"`
	Note       string `json:"note,omitempty"`
	Progress   string `json:"progress,omitempty"`
	Status     string `json:"status,omitempty" enum:"open,closed"`
	BranchID   int64  `json:"branchId,omitempty"`
	BranchName string `json:"branchName,omitempty"`
	Actor
}

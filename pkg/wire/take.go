package wire

// Take asks for a ticket.
type Take struct {
	BranchRef
	ServiceType string `json:"serviceType,omitempty" maxLength:"60"`
	PartySize   int    `json:"partySize,omitempty" minimum:"1" maximum:"1000" doc:"Picks the line where serviceType is absent."`
	UserID      string `json:"userId,omitempty" accept:"number" maxLength:"256"`
	Priority    int    `json:"priority,omitempty" minimum:"0" maximum:"100"`
	Remark      string `json:"remark,omitempty" maxLength:"500"`
	Language    string `json:"language,omitempty" maxLength:"35" doc:"The customer's, for their notices. Default: Accept-Language, if the branch offers that one and the caller is not staff."`
	Operator
	TakePapers
}

package wire

// Take asks for a ticket.
type Take struct {
	BranchRef
	ServiceType string   `json:"serviceType,omitempty" maxLength:"60"`
	PartySize   int      `json:"partySize,omitempty" minimum:"1" maximum:"1000" doc:"Picks the line where serviceType is absent."`
	UserID      string   `json:"userId,omitempty" accept:"number" maxLength:"256"`
	Priority    int      `json:"priority,omitempty" minimum:"0" maximum:"100"`
	Remark      string   `json:"remark,omitempty" maxLength:"500"`
	Language    string   `json:"language,omitempty" maxLength:"35" doc:"The customer's, for their notices. Default: Accept-Language, if the branch offers that one and the caller is not staff."`
	Name        string   `json:"name,omitempty" maxLength:"100" doc:"The customer's."`
	Phone       string   `json:"phone,omitempty" maxLength:"40"`
	ExternalID  string   `json:"externalId,omitempty" accept:"number" maxLength:"256" doc:"From staff and apps: what another system calls the customer or the visit."`
	StaffNote   string   `json:"staffNote,omitempty" maxLength:"500" doc:"From staff and apps. Only staff see it."`
	Then        []string `json:"then,omitzero" maxItems:"20" maxLength:"60" doc:"From staff and apps: the stages that follow, in place of the service's own."`
	Operator
	TakePapers
}

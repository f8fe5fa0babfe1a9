package wire

// Rate rates a finished visit.
type Rate struct {
	TicketRef
	Stars   int    `json:"stars" minimum:"1" maximum:"5"`
	Comment string `json:"comment,omitempty" maxLength:"1000"`
}

// Rating is what a customer thought of a visit.
type Rating struct {
	Stars   int    `json:"stars"`
	Comment string `json:"comment,omitempty"`
	Time    string `json:"time" format:"date-time"`
}

// RatingQuery lists the ratings of the tickets taken on some days, by default today. A filter matches a visit with any such stage.
type RatingQuery struct {
	BranchRef
	ServiceType string `json:"serviceType,omitempty" maxLength:"60"`
	WindowID    int64  `json:"windowId,omitempty" accept:"string" minimum:"1" maximum:"9007199254740991"`
	OperatorID  string `json:"operatorId,omitempty" accept:"number" maxLength:"64"`
	Extract
	LongPage
}

// RatedVisit is a rating with its visit. The service, window and operator are those of the last stage that the query matches.
type RatedVisit struct {
	Day      string `json:"day" format:"date" doc:"The business day of the take."`
	TicketID int64  `json:"ticketId"`
	TicketNo string `json:"ticketNo"`
	Rating
	RatedStage
	Stages []RatedStage `json:"stages" doc:"All the visit's stages, in order."`
}

// RatedStage is one stage of a rated visit.
type RatedStage struct {
	ServiceType string `json:"serviceType"`
	ServiceName string `json:"serviceName"`
	WindowID    int64  `json:"windowId"`
	WindowNo    string `json:"windowNo"`
	OperatorID  string `json:"operatorId,omitempty"`
}

// Ratings is part of a list of ratings.
type Ratings struct {
	List[RatedVisit]
	Attachment
}

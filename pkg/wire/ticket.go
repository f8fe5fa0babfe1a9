package wire

import "github.com/usher/usher/pkg/queue"

// TicketRef names a ticket.
type TicketRef struct {
	TicketID int64 `json:"ticketId" accept:"string" minimum:"1" maximum:"9007199254740991"`
}

// Operator is the person behind a staff key.
type Operator struct {
	OperatorID string `json:"operatorId,omitempty" accept:"number" maxLength:"64" doc:"Recorded beside the key that acted."`
}

// HolderAction is a cancel, requeue or check-in.
type HolderAction struct {
	TicketRef
	Operator
	BranchID    int64  `json:"branchId,omitempty" accept:"string" minimum:"1" maximum:"9007199254740991" doc:"If given, the ticket must be of this branch."`
	UserID      string `json:"userId,omitempty" accept:"number" maxLength:"256" doc:"If given, the ticket must be this user's."`
	TicketToken string `json:"ticketToken,omitempty" maxLength:"200" doc:"The token a kiosk has scanned."`
	OnSiteCode  string `json:"onSiteCode,omitempty" maxLength:"20" doc:"The code at the kiosk, where checkInOnSite is set."`
	Reason      string `json:"reason,omitempty" maxLength:"200" doc:"Staff only; kept in the history."`
	IfStatus    string `json:"ifStatus,omitempty" enum:"WAITING,CALLING,SERVING,MISSED,PARKED" doc:"The status in which the caller saw the ticket. In any other, nothing changes."`
}

// Move puts a ticket in front of another.
type Move struct {
	TicketRef
	Operator
	BeforeTicketID int64  `json:"beforeTicketId" accept:"string" minimum:"1" maximum:"9007199254740991"`
	Reason         string `json:"reason" minLength:"1" maxLength:"200"`
}

// HistoryQuery asks for a ticket's history.
type HistoryQuery struct {
	TicketRef
	Page
}

// TicketQuery finds tickets by branch or by user.
type TicketQuery struct {
	BranchID    int64  `json:"branchId,omitempty" accept:"string" minimum:"1" maximum:"9007199254740991"`
	ServiceType string `json:"serviceType,omitempty" maxLength:"60"`
	Status      string `json:"status,omitempty" enum:"WAITING,CALLING,SERVING,FINISHED,MISSED,PARKED,CANCELLED,EXPIRED"`
	TicketNo    string `json:"ticketNo,omitempty" maxLength:"40"`
	Day         string `json:"day,omitempty" format:"date" doc:"The business day of the take. Default: today, and for a live status or a number also live tickets of earlier days."`
	UserID      string `json:"userId,omitempty" accept:"number" maxLength:"256"`
	Callable    bool   `json:"callable,omitempty" doc:"Leaves out the waiting tickets that must still check in."`
	ToWindowID  int64  `json:"toWindowId,omitempty" accept:"string" minimum:"1" maximum:"9007199254740991" doc:"Only tickets whose present stage is bound to this window."`
	ExternalID  string `json:"externalId,omitempty" accept:"number" maxLength:"256"`
	Q           string `json:"q,omitempty" accept:"number" maxLength:"100" doc:"Part of a name or a phone number, or a whole ticket number or externalId. Letter case, accents and punctuation make no difference."`
	Page
}

// Ticket is a ticket as callers see it.
type Ticket struct {
	TicketID     int64        `json:"ticketId"`
	TicketNo     string       `json:"ticketNo"`
	BranchID     int64        `json:"branchId"`
	ServiceType  string       `json:"serviceType"`
	Status       queue.Status `json:"status"`
	Priority     int          `json:"priority"`
	MissedCount  int          `json:"missedCount"`
	TakeTime     string       `json:"takeTime" format:"date-time"`
	Day          string       `json:"day" format:"date"`
	WaitingCount int          `json:"waitingCount" doc:"The length of its line."`
	Version      int64        `json:"version" doc:"Rises with every change of the ticket itself."`
	Live         bool         `json:"live"`
	CheckedIn    bool         `json:"checkedIn"`
	HolderMay    []string     `json:"holderMay" enum:"cancel,check-in,requeue,delay,rate" doc:"What its holder can do now."`
	Rules        queue.Rules  `json:"rules" doc:"The rules it was taken with."`
	PartySize    int          `json:"partySize,omitempty"`
	UserID       string       `json:"userId,omitempty"`
	Name         string       `json:"name,omitempty"`
	Phone        string       `json:"phone,omitempty"`
	ExternalID   string       `json:"externalId,omitempty"`
	Remark       string       `json:"remark,omitempty"`
	Language     string       `json:"language,omitempty" doc:"The one that it was taken in, and so that of its notices."`
	TicketToken  string       `json:"ticketToken,omitempty" doc:"Given only by the take, or by a booking's check-in."`

	Ahead         *int `json:"ahead,omitempty" doc:"While it waits, unless it is early; 0 for the first in line."`
	CallableAhead *int `json:"callableAhead,omitempty" doc:"Those of ahead who could be called now: all but those who must still check in. For a ticket that waits for one window, all whom that window is expected to call first."`
	Forecast
	QuotedWait *Estimate `json:"quotedWait,omitempty" doc:"The estimate that its take was given. It is kept for a ticket with a name, a phone number or a party size, or taken by staff."`

	WindowID      int64  `json:"windowId,omitempty"`
	WindowNo      string `json:"windowNo,omitempty"`
	WindowName    string `json:"windowName,omitempty"`
	CallID        string `json:"callId,omitempty"`
	CallTime      string `json:"callTime,omitempty" format:"date-time"`
	AnnounceCount int    `json:"announceCount,omitempty"`
	OnTheWay      bool   `json:"onTheWay,omitempty"`
	TimeoutTime   string `json:"timeoutTime,omitempty" format:"date-time" doc:"When the open call times out."`
	StartTime     string `json:"startTime,omitempty" format:"date-time"`
	FinishTime    string `json:"finishTime,omitempty" format:"date-time"`
	ExpireTime    string `json:"expireTime,omitempty" format:"date-time"`
	Miss          *Miss  `json:"miss,omitempty"`

	Rating *Rating `json:"rating,omitempty" doc:"Clerks do not see it."`

	TicketBooking
	TicketRoute
	TicketForStaff
	TicketPapers
}

// Miss explains a missed ticket.
type Miss struct {
	Reason string `json:"reason" enum:"timeout,staff"`
	Time   string `json:"time" format:"date-time"`
	Actor
	RequeuesLeft int    `json:"requeuesLeft"`
	HeldUntil    string `json:"heldUntil,omitempty" format:"date-time" doc:"Until then it rejoins ahead of those who came after the miss."`
}

// Actor is who did something.
type Actor struct {
	Actor      string     `json:"actor" doc:"The id of the key that acted, or holder, anonymous or timer."`
	ActorRole  queue.Role `json:"actorRole"`
	ActorName  string     `json:"actorName,omitempty" doc:"The name of a staff or device key."`
	OperatorID string     `json:"operatorId,omitempty"`
}

// Record is one line of a ticket's history.
type Record struct {
	Type queue.EventType `json:"type"`
	Time string          `json:"time" format:"date-time"`
	Actor
	Status      queue.Status `json:"status"`
	ServiceType string       `json:"serviceType"`
	WindowNo    string       `json:"windowNo,omitempty"`
	Reason      string       `json:"reason,omitempty"`
	Stage       int          `json:"stage,omitempty" doc:"The stage in which it happened. A step that ends one has the next stage's serviceType."`
	Changes     []Change     `json:"changes,omitempty" doc:"Of QUEUE_UPDATED. Only staff see those of staffNote."`
	Outcome     string       `json:"outcome,omitempty" doc:"For staff only: that of the stage which it ended."`
	Note        string       `json:"note,omitempty" doc:"For staff only: the hand-off note."`
}

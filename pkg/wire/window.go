package wire

import "github.com/usher/usher/pkg/queue"

// AtWindow names a window and who works it.
type AtWindow struct {
	BranchRef
	WindowID int64 `json:"windowId" accept:"string" minimum:"1" maximum:"9007199254740991"`
	Operator
	TakeOver bool `json:"takeOver,omitempty" doc:"Takes the window from the clerk who is working it."`
}

// WindowRef names a window and who comes to it or leaves it.
type WindowRef struct {
	BranchRef
	WindowID int64 `json:"windowId" accept:"string" minimum:"1" maximum:"9007199254740991"`
	Operator
}

// WindowQuery asks who is at a branch's windows.
type WindowQuery struct {
	BranchRef
	Operator
}

// WindowAction acts on a window's ticket.
type WindowAction struct {
	AtWindow
	TicketID int64 `json:"ticketId,omitempty" accept:"string" minimum:"1" maximum:"9007199254740991" doc:"The ticket meant. It keeps a stale screen from acting on another."`
	IfStage  int   `json:"ifStage,omitempty" minimum:"1" doc:"The stage meant. It keeps a stale screen from acting on the same ticket's next stage."`
}

// CallNext calls a ticket.
type CallNext struct {
	AtWindow
	ServiceType string `json:"serviceType,omitempty" maxLength:"60" doc:"Picks the line."`
	TableSeats  int    `json:"tableSeats,omitempty" minimum:"1" maximum:"1000" doc:"The size of the table that came free: calls from the largest line that fits it."`
	TicketID    int64  `json:"ticketId,omitempty" accept:"string" minimum:"1" maximum:"9007199254740991" doc:"Calls this waiting, missed or parked ticket out of turn."`
	IfStatus    string `json:"ifStatus,omitempty" enum:"WAITING,MISSED,PARKED" doc:"With ticketId: the status in which the caller saw it. In any other, nothing changes."`
}

// Transfer sends a window's ticket to another line.
type Transfer struct {
	WindowAction
	ServiceType string `json:"serviceType" minLength:"1" maxLength:"60"`
	Place       string `json:"place,omitempty" enum:"original,front,tail" doc:"Default original: by its take time."`
	ComeBack    bool   `json:"comeBack,omitempty" doc:"Adds a stage after that one, which returns the ticket to this window."`
	HandOff
}

// CloseWindow stops an empty window from calling.
type CloseWindow struct {
	AtWindow
	Reason string `json:"reason,omitempty" maxLength:"200" doc:"For staff and webhooks; the board does not show it."`
}

// Release frees a stuck window.
type Release struct {
	WindowAction
	Reason string `json:"reason" minLength:"1" maxLength:"200"`
}

// Window is a window as the board shows it.
type Window struct {
	WindowID     int64              `json:"windowId"`
	WindowNo     string             `json:"windowNo"`
	Name         string             `json:"name,omitempty"`
	Status       queue.WindowStatus `json:"status"`
	TicketNo     *string            `json:"ticketNo" doc:"The ticket it called last, of those it holds."`
	Tickets      []WindowTicket     `json:"tickets,omitempty"`
	ServiceTypes []string           `json:"serviceTypes" doc:"The lines it calls from."`
	Slots        int                `json:"slots"`
	Shift        int64              `json:"shift,omitempty" doc:"Rises when a clerk comes or leaves. GET /windows tells staff who."`
	WaitingCount int                `json:"waitingCount,omitempty" doc:"How many wait for this window alone."`
	Next         []string           `json:"next,omitempty" doc:"The first five numbers of those."`
	CloseReason  string             `json:"closeReason,omitempty" doc:"Only in the answer to a close."`
}

// WindowTicket is a ticket that a window holds.
type WindowTicket struct {
	TicketID    int64        `json:"ticketId"`
	TicketNo    string       `json:"ticketNo"`
	ServiceType string       `json:"serviceType"`
	Status      queue.Status `json:"status"`
	TimeoutTime string       `json:"timeoutTime,omitempty" format:"date-time"`
	OnTheWay    bool         `json:"onTheWay,omitempty"`
	MaskedName  string       `json:"maskedName,omitempty" doc:"On the board, where displayNames is masked."`
}

// StaffedWindow is who is at a window, and since when.
type StaffedWindow struct {
	WindowID    int64         `json:"windowId"`
	WindowNo    string        `json:"windowNo"`
	Clerk       *Clerk        `json:"clerk,omitempty"`
	Tickets     []TimedTicket `json:"tickets"`
	CloseReason string        `json:"closeReason,omitempty" doc:"Why it was closed, if its clerk said."`
}

// Clerk is who works a window.
type Clerk struct {
	Actor
	SinceTime  string `json:"sinceTime" format:"date-time" doc:"When they came to the window."`
	ActiveTime string `json:"activeTime" format:"date-time" doc:"Of the window's last action."`
	InTheWay   bool   `json:"inTheWay" doc:"This is someone else: the caller would have to take the window over."`
}

// TimedTicket is a ticket at a window, with when it came.
type TimedTicket struct {
	TicketID  int64  `json:"ticketId"`
	TicketNo  string `json:"ticketNo"`
	CallTime  string `json:"callTime" format:"date-time"`
	StartTime string `json:"startTime,omitempty" format:"date-time"`
}

package wire

// HandOff is what a clerk may say in ending a stage, by a finish or a transfer.
type HandOff struct {
	Outcome    string   `json:"outcome,omitempty" accept:"number" maxLength:"60" doc:"The id of one of the service's outcomes."`
	Note       string   `json:"note,omitempty" maxLength:"500" doc:"For the colleagues at later stages. Only staff see it."`
	Then       []string `json:"then,omitzero" maxItems:"20" maxLength:"60" doc:"Replaces the stages that remain; an empty list leaves none. In a transfer, they follow its service."`
	Priority   *int     `json:"priority,omitempty" minimum:"0" maximum:"100" doc:"The ticket's priority from the next stage on."`
	ToWindowID int64    `json:"toWindowId,omitempty" accept:"string" minimum:"1" maximum:"9007199254740991" doc:"Has the next stage wait for this window alone."`
	Hold       bool     `json:"hold,omitempty" doc:"Keeps the next stage out of its line until staff resume it, or until holdUntil or holdSeconds."`
	HoldEnd
}

// HoldEnd says when a hold ends by itself, within seven days.
type HoldEnd struct {
	HoldUntil   string `json:"holdUntil,omitempty" format:"date-time" maxLength:"40" doc:"The hold ends at this time."`
	HoldSeconds int    `json:"holdSeconds,omitempty" minimum:"1" maximum:"604800" doc:"The hold ends after this long."`
}

// Finish ends a stage, and with the last one the visit.
type Finish struct {
	WindowAction
	HandOff
}

// StaffAction is something that staff do to a ticket away from a window.
type StaffAction struct {
	TicketRef
	Operator
	IfVersion int64 `json:"ifVersion,omitempty" minimum:"1" doc:"The version at which the caller saw the ticket. At any other, nothing changes."`
}

// HoldTicket takes a waiting ticket out of its line, or changes when a held one goes back. Without an end, staff must resume it.
type HoldTicket struct {
	StaffAction
	HoldEnd
}

// UpdateTicket corrects a live ticket. A field left out stays as it is, and "" empties one.
type UpdateTicket struct {
	StaffAction
	Name        *string  `json:"name,omitempty" maxLength:"100"`
	Phone       *string  `json:"phone,omitempty" maxLength:"40"`
	ExternalID  *string  `json:"externalId,omitempty" accept:"number" maxLength:"256"`
	StaffNote   *string  `json:"staffNote,omitempty" maxLength:"500"`
	PartySize   *int     `json:"partySize,omitempty" minimum:"1" maximum:"1000" doc:"A party that no longer fits its table size moves to the line that does."`
	Priority    *int     `json:"priority,omitempty" minimum:"0" maximum:"100"`
	ServiceType string   `json:"serviceType,omitempty" maxLength:"60" doc:"Moves a waiting or held ticket to that line. It keeps its number and its time."`
	Then        []string `json:"then,omitzero" maxItems:"20" maxLength:"60" doc:"Replaces the stages that remain; an empty list leaves none."`
}

// Delay lets others go first.
type Delay struct {
	TicketRef
	Operator
	Places int `json:"places" minimum:"1" maximum:"50" doc:"How many go first. If fewer are behind, all of them do."`
}

// TicketRoute is what a ticket shows of its way through the hall.
type TicketRoute struct {
	Stage     int         `json:"stage,omitempty" doc:"Which stage of the visit this is, from 1."`
	Then      []string    `json:"then,omitzero" doc:"The services of the stages that remain."`
	Route     []RouteStop `json:"route,omitempty" doc:"For a visit of several stages: the last 20 that have ended, the present one, and those that remain."`
	StageTime string      `json:"stageTime,omitempty" format:"date-time" doc:"When the present stage began, unless it is the first."`

	ToWindowID   int64  `json:"toWindowId,omitempty" doc:"The one window that this stage waits for. ahead and waitingCount then count in that window's own line."`
	ToWindowNo   string `json:"toWindowNo,omitempty"`
	ToWindowName string `json:"toWindowName,omitempty"`
	Returning    bool   `json:"returning,omitempty" doc:"That window asked for the ticket back."`
	FellBackFrom string `json:"fellBackFrom,omitempty" doc:"The number of a window that this stage was meant for, and that could not take it."`
	Hold         *Hold  `json:"hold,omitempty" doc:"Set while the stage is held. The status is then PARKED."`
	DelaysLeft   int    `json:"delaysLeft,omitempty" doc:"How often it may still let others go first in this stage."`
}

// RouteStop is one stage of a visit.
type RouteStop struct {
	Stage       int    `json:"stage"`
	ServiceType string `json:"serviceType"`
	State       string `json:"state" enum:"done,now,next"`
	WindowID    int64  `json:"windowId,omitempty" doc:"Where it was served, has been called to or is bound for."`
	WindowNo    string `json:"windowNo,omitempty"`
	Outcome     string `json:"outcome,omitempty" doc:"For staff only."`
}

// Hold is a stage that is kept out of its line.
type Hold struct {
	SinceTime string `json:"sinceTime" format:"date-time"`
	UntilTime string `json:"untilTime,omitempty" format:"date-time" doc:"Absent if it lasts until staff resume the ticket."`
}

// TicketForStaff is what only staff see of a ticket.
type TicketForStaff struct {
	StaffNote       string `json:"staffNote,omitempty" doc:"For staff only."`
	Notes           []Note `json:"notes,omitempty" doc:"For staff only: the hand-off notes, oldest first."`
	Outcome         string `json:"outcome,omitempty" doc:"For staff only: that of a finished ticket's last stage."`
	OutcomeRequired bool   `json:"outcomeRequired,omitempty" doc:"For staff only: finishing this stage needs an outcome."`
	TextTime        string `json:"textTime,omitempty" format:"date-time" doc:"For staff only: when they last sent a text to say that they are ready."`
}

// Note is what a clerk wrote in ending a stage.
type Note struct {
	Text        string `json:"text"`
	Stage       int    `json:"stage"`
	ServiceType string `json:"serviceType"`
	WindowNo    string `json:"windowNo"`
	Time        string `json:"time" format:"date-time"`
	Actor
}

// Change is one field that staff corrected.
type Change struct {
	Field string `json:"field" enum:"serviceType,partySize,priority,then,name,phone,externalId,staffNote"`
	From  string `json:"from,omitempty" doc:"then is written with commas. Both values go when the customer is erased."`
	To    string `json:"to,omitempty"`
}

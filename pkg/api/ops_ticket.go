package api

import "github.com/usher/usher/pkg/hall"

func ticketOperations() []Operation {
	return []Operation{
		TakeTicket(), GetTicket(), TicketHistory(), ListTickets(), CancelTicket(),
		RequeueTicket(), CheckIn(), MoveTicket(), UpdateTicket(), HoldTicket(), ResumeTicket(), DelayTicket(), RateTicket(),
	}
}

// TakeTicket is POST /tickets/take.
func TakeTicket() Operation {
	return operation("take-ticket", "POST /tickets/take", "Take a ticket", steps|NoKey,
		`{"branchId":1001,"serviceType":"GENERAL"}`, (*hall.Hall).Take)
}

// GetTicket is GET /tickets/{ticketId}.
func GetTicket() Operation {
	return operation("get-ticket", "GET /tickets/{ticketId}", "Show a ticket with its place", Redis,
		`{"ticketId":1}`, (*hall.Hall).GetTicket)
}

// TicketHistory is GET /tickets/{ticketId}/history.
func TicketHistory() Operation {
	return operation("ticket-history", "GET /tickets/{ticketId}/history", "List what happened to a ticket", 0,
		`{"ticketId":1}`, (*hall.Hall).History)
}

// ListTickets is GET /tickets.
func ListTickets() Operation {
	return operation("list-tickets", "GET /tickets", "Find tickets by branch or by user", Redis,
		`{"branchId":1001,"status":"WAITING"}`, (*hall.Hall).ListTickets)
}

// CancelTicket is POST /tickets/cancel.
func CancelTicket() Operation {
	return operation("cancel-ticket", "POST /tickets/cancel", "Cancel a ticket", steps,
		`{"ticketId":1}`, (*hall.Hall).Cancel)
}

// RequeueTicket is POST /tickets/requeue.
func RequeueTicket() Operation {
	return operation("requeue-ticket", "POST /tickets/requeue", "Bring a missed ticket back", steps,
		`{"ticketId":1}`, (*hall.Hall).Requeue)
}

// CheckIn is POST /tickets/check-in.
func CheckIn() Operation {
	return operation("check-in", "POST /tickets/check-in", `Say "I am here"`, steps,
		`{"ticketId":1}`, (*hall.Hall).CheckIn)
}

// MoveTicket is POST /tickets/move.
func MoveTicket() Operation {
	return operation("move-ticket", "POST /tickets/move", "Move a ticket in front of another", steps,
		`{"ticketId":2,"beforeTicketId":1,"reason":"Unwell"}`, (*hall.Hall).Move)
}

// UpdateTicket is POST /tickets/update.
func UpdateTicket() Operation {
	return operation("update-ticket", "POST /tickets/update", "Correct a ticket", steps,
		`{"ticketId":1,"staffNote":"Needs an interpreter"}`, (*hall.Hall).UpdateTicket)
}

// HoldTicket is POST /tickets/hold.
func HoldTicket() Operation {
	return operation("hold-ticket", "POST /tickets/hold", "Keep a ticket out of its line for a while", steps,
		`{"ticketId":1,"holdSeconds":1800}`, (*hall.Hall).HoldTicket)
}

// ResumeTicket is POST /tickets/resume.
func ResumeTicket() Operation {
	return operation("resume-ticket", "POST /tickets/resume", "Put a held or parked ticket back in its line", steps,
		`{"ticketId":1}`, (*hall.Hall).ResumeTicket)
}

// DelayTicket is POST /tickets/delay.
func DelayTicket() Operation {
	return operation("delay-ticket", "POST /tickets/delay", "Let others go first", steps,
		`{"ticketId":1,"places":3}`, (*hall.Hall).Delay)
}

// RateTicket is POST /tickets/rate.
func RateTicket() Operation {
	return operation("rate-ticket", "POST /tickets/rate", "Rate a finished visit", steps,
		`{"ticketId":1,"stars":5}`, (*hall.Hall).Rate)
}

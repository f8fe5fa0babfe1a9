package api

import "github.com/usher/usher/pkg/hall"

const windowExample = `{"branchId":1001,"windowId":1}`

func windowOperations() []Operation {
	return []Operation{
		CallNext(), Recall(), StartService(), Finish(), Miss(),
		Park(), Transfer(), Release(), OpenWindow(), CloseWindow(), TakeOverWindow(), LeaveWindow(), ListWindows(),
	}
}

// CallNext is POST /windows/call-next.
func CallNext() Operation {
	return operation("call-next", "POST /windows/call-next", "Call the next ticket, or a named one", steps,
		windowExample, (*hall.Hall).CallNext)
}

// Recall is POST /windows/recall.
func Recall() Operation {
	return operation("recall", "POST /windows/recall", "Announce the call again", steps,
		windowExample, (*hall.Hall).Recall)
}

// StartService is POST /windows/start-service.
func StartService() Operation {
	return operation("start-service", "POST /windows/start-service", "Start serving the called ticket", steps,
		windowExample, (*hall.Hall).StartService)
}

// Finish is POST /windows/finish.
func Finish() Operation {
	return operation("finish", "POST /windows/finish", "Finish the ticket's stage", steps,
		windowExample, (*hall.Hall).FinishWith)
}

// Miss is POST /windows/miss.
func Miss() Operation {
	return operation("miss", "POST /windows/miss", "Mark the called ticket missed", steps,
		windowExample, (*hall.Hall).Miss)
}

// Park is POST /windows/park.
func Park() Operation {
	return operation("park", "POST /windows/park", "Set the ticket aside", steps,
		windowExample, (*hall.Hall).Park)
}

// Transfer is POST /windows/transfer.
func Transfer() Operation {
	return operation("transfer", "POST /windows/transfer", "Send the ticket to another line", steps,
		`{"branchId":1001,"windowId":1,"serviceType":"REPAIR"}`, (*hall.Hall).Transfer)
}

// Release is POST /windows/release.
func Release() Operation {
	return operation("release", "POST /windows/release", "Free a stuck window", steps,
		`{"branchId":1001,"windowId":1,"reason":"Clerk called away"}`, (*hall.Hall).Release)
}

// OpenWindow is POST /windows/open.
func OpenWindow() Operation {
	return operation("open-window", "POST /windows/open", "Open a window", Writes|Tasks,
		windowExample, (*hall.Hall).OpenWindow)
}

// CloseWindow is POST /windows/close.
func CloseWindow() Operation {
	return operation("close-window", "POST /windows/close", "Close a window", steps,
		windowExample, (*hall.Hall).CloseWindowWith)
}

// TakeOverWindow is POST /windows/take-over.
func TakeOverWindow() Operation {
	return operation("take-over-window", "POST /windows/take-over", "Become a window's clerk", Writes|Tasks,
		windowExample, (*hall.Hall).TakeOverWindow)
}

// LeaveWindow is POST /windows/leave.
func LeaveWindow() Operation {
	return operation("leave-window", "POST /windows/leave", "Free a window for the next clerk", Writes|Tasks,
		windowExample, (*hall.Hall).LeaveWindow)
}

// ListWindows is GET /windows.
func ListWindows() Operation {
	return operation("list-windows", "GET /windows", "Say who is at each window", 0,
		`{"branchId":1001}`, (*hall.Hall).ListWindows)
}

// Command walk takes a visit through the demo branch, with a client that ogen made from the hall's /openapi.json.
// The client refuses a null, a missing field, a time or a listed value that the document did not announce.
// ../contract.sh builds it in a module of its own.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/ogen-go/ogen/ogenerrors"

	"walk/hall"
)

const branchID = 1001

// key is empty for a caller without one.
type key string

func (k key) Bearer(context.Context, hall.OperationName) (hall.Bearer, error) {
	if k == "" {
		return hall.Bearer{}, ogenerrors.ErrSkipClientSecurity
	}
	return hall.Bearer{Token: string(k)}, nil
}

func as(k string) *hall.Client {
	client, err := hall.NewClient(os.Args[1], key(k))
	if err != nil {
		log.Fatal(err)
	}
	return client
}

// answered ends the walk unless the answer is a T.
func answered[T any](answer any, err error) *T {
	typed, ok := answer.(*T)
	if !ok {
		log.Panicf("want %T, got %T %+v: %v", typed, answer, answer, err)
	}
	return typed
}

func expect(what string, holds bool, seen any) {
	if !holds {
		log.Fatalf("not so: %s\n%+v", what, seen)
	}
	fmt.Println("ok:", what)
}

func main() {
	ctx, stranger, staff := context.Background(), as(""), as(os.Getenv("USHER_ADMIN_KEY"))
	window := &hall.WindowAction{BranchId: branchID, WindowId: 1}
	callNext := func() (any, error) {
		return staff.CallNext(ctx, &hall.CallNext{BranchId: branchID, WindowId: 1}, hall.CallNextParams{})
	}

	branch := answered[hall.GetBranchOKHeaders](stranger.GetBranch(ctx, hall.GetBranchParams{BranchId: branchID})).Response.Data
	refused := answered[hall.ConflictHeaders](callNext()).Response
	expect("an empty line is refused by name", refused.Error == hall.ErrorNameQUEUEEMPTY, refused)

	take := &hall.Take{BranchId: branchID, ServiceType: hall.NewOptString(branch.Services[0].ServiceType)}
	once := hall.TakeTicketParams{IdempotencyKey: hall.NewOptString("one-visit-of-the-walk")}
	taken := answered[hall.TakeTicketOKHeaders](stranger.TakeTicket(ctx, take, once)).Response.Data
	again := answered[hall.TakeTicketOKHeaders](stranger.TakeTicket(ctx, take, once)).Response.Data
	expect("a repeated take gives one ticket", taken.TicketNo == "A001" && again.TicketId == taken.TicketId, again)
	expect("it waits, with an estimate", taken.Status == hall.TicketStatusWAITING && !taken.Estimate.Null, taken)

	holder := as(taken.TicketToken.Value)
	answered[hall.CallNextOKHeaders](callNext())
	called := answered[hall.GetTicketOKHeaders](holder.GetTicket(ctx, hall.GetTicketParams{TicketId: taken.TicketId})).Response.Data
	expect("your turn, at window 1, and the estimate is null",
		called.Status == hall.TicketStatusCALLING && called.WindowNo.Value == "1" && called.Estimate.Null, called)
	expect("its times are times", called.TimeoutTime.Value.After(called.TakeTime), called)
	board := answered[hall.GetBoardOKHeaders](stranger.GetBoard(ctx, hall.GetBoardParams{BranchId: branchID})).Response.Data
	expect("the board shows the call", board.Windows[0].TicketNo.Value == "A001" && board.Windows[1].TicketNo.Null, board)

	answered[hall.StartServiceOKHeaders](staff.StartService(ctx, window, hall.StartServiceParams{}))
	finished := answered[hall.FinishOKHeaders](staff.Finish(ctx, &hall.Finish{BranchId: branchID, WindowId: 1}, hall.FinishParams{})).Response.Data
	expect("the visit is over", finished.Status == hall.TicketStatusFINISHED && !finished.Live, finished)
	history := answered[hall.TicketHistoryOKHeaders](holder.TicketHistory(ctx, hall.TicketHistoryParams{TicketId: taken.TicketId})).Response.Data
	expect("its history has four steps", len(history.Items) == 4 && history.Items[1].Type == hall.EventTypeQUEUECALL && history.Cursor.Null, history)

	slots := answered[hall.ListSlotsOKHeaders](stranger.ListSlots(ctx, hall.ListSlotsParams{BranchId: branchID, ServiceType: take.ServiceType.Value})).Response.Data
	book := &hall.Book{BranchId: branchID, ServiceType: take.ServiceType, StartTime: slots.Items[0].StartTime}
	booked := answered[hall.BookOKHeaders](stranger.Book(ctx, book, hall.BookParams{})).Response.Data
	expect("a slot is booked", booked.Status == hall.BookingStatusBOOKED && booked.StartTime.Equal(book.StartTime), booked)
	cancel := &hall.CancelBooking{BookingId: booked.BookingId}
	cancelled := answered[hall.CancelBookingOKHeaders](as(booked.BookingToken.Value).CancelBooking(ctx, cancel, hall.CancelBookingParams{})).Response.Data
	expect("its holder cancels it", cancelled.Status == hall.BookingStatusCANCELLED, cancelled)
}

package doctor

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/usher/usher/pkg/client"
	"github.com/usher/usher/pkg/wire"
)

const (
	branchName = "usher doctor"
	// leftoverSeconds ends the ticket of a visit that was cut short.
	leftoverSeconds = 600
	pollEvery       = 250 * time.Millisecond
	maxFrameBytes   = 128 << 10
)

type object = map[string]any

func (v *Visit) health(ctx context.Context) error {
	_, err := v.fetch(ctx, "/healthz", "application/json")
	return err
}

func (v *Visit) key(ctx context.Context) error {
	key, err := v.hall.OwnKey(ctx)
	if err != nil {
		return err
	}
	if key.Role != client.RoleAdmin {
		return fmt.Errorf("the key's role is %s", key.Role)
	}
	return nil
}

// signIn has the hall fetch its provider's description, if it has a provider.
func (v *Visit) signIn(ctx context.Context) error {
	_, err := v.hall.OIDCFlow(ctx)
	return err
}

func (v *Visit) setAside(ctx context.Context) error {
	tasks, err := v.hall.ListSetAsideTasks(ctx, client.Page{Limit: 1})
	if err != nil || len(tasks.Items) == 0 {
		return err
	}
	return fmt.Errorf("work has been given up on, such as the %s task %s", tasks.Items[0].Kind, tasks.Items[0].TaskID)
}

// branch never writes over a branch that is not the doctor's.
func (v *Visit) branch(ctx context.Context) error {
	branch, err := v.hall.GetBranch(ctx, client.BranchRef{BranchID: v.BranchID})
	if err != nil && client.ErrorName(err) != "BRANCH_NOT_FOUND" {
		return err
	}
	if err == nil && branch.Name != branchName {
		return fmt.Errorf("branch %d is %q, not the doctor's own", v.BranchID, branch.Name)
	}
	branch, err = v.hall.PutBranch(ctx, client.PutBranch{BranchID: v.BranchID, IfRevision: new(branch.Revision), Description: client.Description{
		Name: branchName, TimeZone: "UTC",
		Rules:    client.RuleSettings{CallTimeoutSeconds: new(1), ExpireAfterSeconds: new(leftoverSeconds)},
		Services: []client.Service{{Type: "CHECK", Prefix: "D"}},
		Windows:  []client.WindowSettings{{ID: 1, ServiceTypes: []string{"CHECK"}}},
	}})
	v.socketURL = branch.WsURL
	return err
}

func (v *Visit) take(ctx context.Context) (err error) {
	if v.ticket, err = v.hall.TakeTicket(ctx, client.Take{BranchID: v.BranchID, ServiceType: "CHECK"}); err != nil {
		return err
	}
	read, err := v.readTicket(ctx)
	if err == nil && (read.Status != client.TicketWaiting || read.WaitingCount == 0) {
		return fmt.Errorf("the new ticket reads as %s in a line of %d", read.Status, read.WaitingCount)
	}
	return err
}

func (v *Visit) readTicket(ctx context.Context) (client.Ticket, error) {
	return v.hall.GetTicket(ctx, client.TicketRef{TicketID: v.ticket.TicketID})
}

func (v *Visit) socket(ctx context.Context) (err error) {
	if v.display, err = open(ctx, v.socketURL, object{"action": "ping"}); err != nil {
		return err
	}
	return await(ctx, v.display, wire.FramePong, "")
}

func (v *Visit) watch(ctx context.Context) (err error) {
	address, _, _ := strings.Cut(v.socketURL, "?")
	if v.phone, err = open(ctx, address, object{"action": "watch", "ticketId": v.ticket.TicketID, "ticketToken": v.ticket.TicketToken}); err != nil {
		return err
	}
	return await(ctx, v.phone, wire.FrameTicketUpdate, v.ticket.TicketNo)
}

func (v *Visit) call(ctx context.Context) error {
	_, err := v.hall.CallNext(ctx, client.CallNext{BranchID: v.BranchID, WindowID: 1, TicketID: v.ticket.TicketID})
	return err
}

func (v *Visit) push(ctx context.Context) error {
	if err := await(ctx, v.display, "QUEUE_CALL", v.ticket.TicketNo); err != nil {
		return err
	}
	return await(ctx, v.phone, wire.FrameTicketUpdate, v.ticket.TicketNo)
}

// timeout asks over HTTP, so that it tells a broken timer from a broken push.
func (v *Visit) timeout(ctx context.Context) error {
	for ctx.Err() == nil {
		if t, err := v.readTicket(ctx); t.Status == client.TicketMissed || err != nil && ctx.Err() == nil {
			return err
		}
		time.Sleep(pollEvery)
	}
	return errors.New("a call with a timeout of one second is still open")
}

func (v *Visit) cancel(ctx context.Context) error {
	_, err := v.hall.CancelTicket(ctx, client.HolderAction{TicketID: v.ticket.TicketID})
	return err
}

func (v *Visit) hangUp() {
	for _, conn := range []*websocket.Conn{v.display, v.phone} {
		if conn != nil {
			_ = conn.CloseNow()
		}
	}
}

func open(ctx context.Context, address string, first object) (*websocket.Conn, error) {
	conn, _, err := websocket.Dial(ctx, address, nil) //nolint:bodyclose // The library closes it.
	if err != nil {
		return nil, fmt.Errorf("%s: %w", address, err)
	}
	conn.SetReadLimit(maxFrameBytes)
	return conn, wsjson.Write(ctx, conn, first)
}

// await reads until a frame of that type comes for that ticket.
func await(ctx context.Context, conn *websocket.Conn, frameType, ticketNo string) error {
	for {
		var frame struct {
			Type string
			// Message is API Gateway's own word that the function failed.
			Message string
			Data    struct{ TicketNo, Message string }
		}
		switch err := wsjson.Read(ctx, conn, &frame); {
		case err != nil:
			return fmt.Errorf("no %s frame came: %w", frameType, err)
		case frame.Type == wire.FrameError || frame.Type == "":
			return fmt.Errorf("the socket answered %q", frame.Data.Message+frame.Message)
		case frame.Type == frameType && frame.Data.TicketNo == ticketNo:
			return nil
		}
	}
}

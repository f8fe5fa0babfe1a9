// Package test tests the client against a real hall. It has a folder of its own because go mod tidy, in a program that
// imports the client, fetches all that the tests beside the client import, and a hall for tests brings emulators.
package test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/usher/usher/pkg/client"
	"github.com/usher/usher/pkg/halltest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type transport func(*http.Request) (*http.Response, error)

func (f transport) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func through(f transport) *http.Client { return &http.Client{Transport: f} }

func TestAVisit(t *testing.T) {
	t.Parallel()
	h, ctx := halltest.Start(t), t.Context()
	admin := must(client.New(h.URL+"/api/queue/#key=x", h.Key+"\n"))
	branch := must(admin.GetBranch(ctx, client.BranchRef{BranchID: h.NewBranch(nil).ID}))
	branch.Name = "河畔"
	if got := must(admin.PutBranch(ctx, client.PutBranch{BranchID: branch.BranchID, Description: branch.Description})); got.Name != "河畔" {
		t.Errorf("the branch is named %q", got.Name)
	}

	key := must(admin.CreateKey(ctx, client.NewKey{Role: client.RoleClerk, BranchID: branch.BranchID}))
	clerk, take := admin.As(key.Key), client.Take{BranchID: branch.BranchID, ServiceType: "GENERAL"}
	taken := must(admin.As("").TakeTicket(ctx, take))
	must(clerk.CallNext(ctx, client.CallNext{BranchID: branch.BranchID, WindowID: 2}))
	holder := admin.As(taken.TicketToken)
	if got := must(holder.GetTicket(ctx, client.TicketRef{TicketID: taken.TicketID})); got.Status != client.TicketCalling || got.WindowNo != "2" {
		t.Errorf("the ticket is %s at %q", got.Status, got.WindowNo)
	}
	must(clerk.Finish(ctx, client.WindowAction{BranchID: branch.BranchID, WindowID: 2}))

	var steps []client.EventType
	for record, err := range client.All(ctx, holder.TicketHistory, client.HistoryQuery{TicketID: taken.TicketID, Limit: 2}) {
		steps = append(steps, must(record, err).Type)
	}
	if got := fmt.Sprint(steps); got != "[QUEUE_TAKEN QUEUE_CALL QUEUE_FINISHED]" {
		t.Errorf("the history is %s", got)
	}

	must(admin.RevokeKey(ctx, client.KeyRef{KeyID: key.KeyID}))
	if _, err := clerk.TakeTicket(ctx, take); client.ErrorName(err) != "UNAUTHORIZED" {
		t.Errorf("a revoked key got %v", err)
	}
}

func TestABookedVisit(t *testing.T) {
	t.Parallel()
	h, ctx := halltest.Start(t), t.Context()
	admin := must(client.New(h.URL, h.Key))
	branch := must(admin.GetBranch(ctx, client.BranchRef{BranchID: h.NewBranch(nil).ID}))
	branch.Services[0].Booking = &client.BookingSettings{SlotMinutes: 30, PerSlot: 1, MinNoticeMinutes: new(0)}
	must(admin.PutBranch(ctx, client.PutBranch{BranchID: branch.BranchID, Description: branch.Description}))

	slots := must(admin.As("").ListSlots(ctx, client.SlotQuery{BranchID: branch.BranchID, ServiceType: "GENERAL"}))
	made := must(admin.As("").Book(ctx, client.Book{BranchID: branch.BranchID, ServiceType: "GENERAL", StartTime: slots.Items[0].StartTime}))
	holder := admin.As(made.BookingToken)
	var file strings.Builder
	if err := holder.Do(ctx, http.MethodGet, fmt.Sprintf("/bookings/%d/calendar?format=ics", made.BookingID), nil, &file); !strings.Contains(file.String(), made.Code) {
		t.Errorf("the calendar file is %q (%v)", &file, err)
	}
	if ticket := must(holder.CheckInBooking(ctx, client.BookingCheckIn{BookingID: made.BookingID})); ticket.BookedTime != made.StartTime {
		t.Errorf("the ticket is for %q", ticket.BookedTime)
	}
}

func TestARefusalSaysWhy(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	b, c := h.NewBranch(nil), must(client.NewWith(h.URL, h.Key, client.Options{Language: "zh-CN"}))
	b.Send("/lines/pause", halltest.M{"reason": "lunch"}).OK()
	_, err := c.TakeTicket(t.Context(), client.Take{BranchID: b.ID, ServiceType: "VIP"})
	if e, _ := errors.AsType[*client.Error](err); e == nil || e.Status != 409 || e.Details["reason"] != "lunch" || !strings.Contains(e.Message, "暂停") {
		t.Errorf("got %#v", err)
	}
	_, err = c.GetStats(t.Context(), client.LineRef{BranchID: b.ID, ServiceType: "a&b=c"})
	if e, _ := errors.AsType[*client.Error](err); e == nil || e.Field != "serviceType" || !strings.Contains(e.Message, "&") {
		t.Errorf("got %#v", err)
	}
	for id, want := range map[string]string{"": "names nothing", "..": "names nothing", "a/b?c": "KEY_NOT_FOUND"} {
		if _, err := c.RevokeKey(t.Context(), client.KeyRef{KeyID: id}); !strings.Contains(client.ErrorName(err)+fmt.Sprint(err), want) {
			t.Errorf("revoking %q: %v; want %s", id, err, want)
		}
	}
}

func TestALostAnswerTakesOneTicket(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	b, toLose := h.NewBranch(nil), 2
	c := must(client.NewWith(h.URL, h.Key, client.Options{HTTPClient: through(func(r *http.Request) (*http.Response, error) {
		response, err := http.DefaultTransport.RoundTrip(r)
		if toLose--; toLose >= 0 && err == nil {
			return nil, errors.Join(io.ErrUnexpectedEOF, response.Body.Close())
		}
		return response, err
	})}))
	take := client.Take{BranchID: b.ID, ServiceType: "GENERAL"}
	kept := client.WithIdempotencyKey(t.Context(), "order-1")
	for i, ctx := range []context.Context{t.Context(), t.Context(), kept, kept} {
		if got, want := must(c.TakeTicket(ctx, take)), []string{"A001", "A002", "A003", "A003"}[i]; got.TicketNo != want || got.TicketToken == "" {
			t.Errorf("take %d gave %s with token %q; want %s", i, got.TicketNo, got.TicketToken, want)
		}
	}
	b.LineIs("GENERAL", "A001 A002 A003")
}

func TestOnlyWhatMayPassIsRetried(t *testing.T) {
	const usher = `{"code":%d,"error":"NAME","message":"because"}`
	for _, c := range []struct {
		status           int
		retryAfter, body string
		tries            int
		atLeast          time.Duration
		want             string
	}{
		{409, "", usher, 1, 0, "because"},
		{503, "1", usher, 6, 5 * time.Second, "because"},
		{429, "2", usher, 6, 10 * time.Second, "because"},
		{429, "60", usher, 1, 0, "because"},
		{502, "", "<h1>%d</h1>", 6, 1500 * time.Millisecond, "not as Usher does"},
		{200, "", `{"status":%d}`, 1, 0, "not as Usher does"},
		{200, "", `{"code":%d,"data":7}`, 1, 0, "read the answer"},
	} {
		synctest.Test(t, func(t *testing.T) {
			tries, began := 0, time.Now()
			_, err := must(client.NewWith("http://127.0.0.1", "", client.Options{HTTPClient: through(func(*http.Request) (*http.Response, error) {
				tries++
				body := io.NopCloser(strings.NewReader(fmt.Sprintf(c.body, c.status)))
				return &http.Response{StatusCode: c.status, Header: http.Header{"Retry-After": {c.retryAfter}}, Body: body}, nil
			})})).TakeTicket(t.Context(), client.Take{})
			if tries != c.tries || time.Since(began) < c.atLeast || !strings.Contains(fmt.Sprint(err), c.want) {
				t.Errorf("%+v: %d tries in %s, then %v", c, tries, time.Since(began), err)
			}
		})
	}
}

func TestWrongAddresses(t *testing.T) {
	t.Parallel()
	for _, address := range []string{"", "localhost:8080", "127.0.0.1:8080", "ws://127.0.0.1"} {
		if _, err := client.New(address, "key"); err == nil {
			t.Errorf("%q was accepted", address)
		}
	}
	if _, err := client.New("http://127.0.0.1", "two\nlines"); err == nil {
		t.Error("a key of two lines was accepted")
	}
	moved := httptest.NewServer(http.RedirectHandler("/elsewhere", http.StatusMovedPermanently))
	defer moved.Close()
	if _, err := must(client.New(moved.URL, "key")).TakeTicket(t.Context(), client.Take{}); !strings.Contains(fmt.Sprint(err), "redirects to") {
		t.Errorf("a redirect gave %v", err)
	}
}

package hall_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/hall/internal/channel"
	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/local"
	"github.com/usher/usher/pkg/notice"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// pager is a whole channel that the hall has never heard of. Each notice goes out from every one of its masts.
type pager struct {
	masts, declaredMasts, perDay int

	mu   sync.Mutex
	sent []string
}

func (*pager) Name() string             { return "pager" }
func (p *pager) MaxReceivers() int      { return p.declaredMasts }
func (p *pager) Sender() notice.Channel { return p }

func (p *pager) Receivers(*queue.Branch) (masts []string) {
	for i := range p.masts {
		masts = append(masts, fmt.Sprint("mast", i))
	}
	return masts
}

func (*pager) Address(s channel.Subscribing) (string, error) {
	number, ok := strings.CutPrefix(s.Address, "pager:")
	if !ok {
		return "", refusal.Invalid("address", "setup.asItIs", "text", "is not a pager")
	}
	return number, nil
}

func (*pager) Budget(channel.Subscribing, store.Subscription) (*int, error) { return new(7), nil }

func (p *pager) DailyCaps(channel.Notice) []channel.DailyCap {
	if p.perDay == 0 {
		return nil
	}
	return []channel.DailyCap{{Subject: "pager", Limit: p.perDay, Whose: "hall's", What: "pages"}}
}

func (*pager) Render(n channel.Notice) (notice.Message, error) {
	return notice.Message{To: n.Subscription.Address, Body: n.Facts().TicketNo + " " + string(n.Facts().Kind)}, nil
}

func (p *pager) Send(_ context.Context, m notice.Message) *notice.Failure {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sent = append(p.sent, m.To+": "+m.Body)
	return nil
}

func (p *pager) wire(_ testing.TB, _ *halltest.Hall, config *local.Config) {
	config.Parts.Channels.Add(p)
}

func (p *pager) take(h *halltest.Hall) (sent []string) {
	h.Server.Settle()
	p.mu.Lock()
	defer p.mu.Unlock()
	sent, p.sent = p.sent, nil
	return sent
}

// page calls the hall itself, since the API takes only the channels that its document lists.
func page(h *halltest.Hall, ticketID int64, address string) (*wire.Ticket, error) {
	in := &wire.Subscribe{TicketRef: wire.TicketRef{TicketID: ticketID}, Channel: "pager", Address: address}
	return h.Server.Hall.Subscribe(h.T.Context(), &hall.Request{Bearer: h.Key}, in)
}

func TestANewChannelHasItsOwnAddressesBudgetBodyAndCaps(t *testing.T) {
	t.Parallel()
	p := &pager{masts: 1, declaredMasts: 1, perDay: 2}
	h := halltest.Start(t, withChannels, p.wire)
	b := h.NewBranch(nil)
	hook := newInbox(h, b, "app", "notice")
	id := b.Take("GENERAL").OK().ID()

	_, err := page(h, id, "+16045550100")
	same(t, refusal.As(err).Field, "address")
	ticket, err := page(h, id, " pager:17 ")
	same(t, err, nil)
	same(t, *ticket.Subscriptions[0].Budget, 7)
	h.Act(id, "subscribe", byWebhook).OK()
	same(t, strings.Join(p.take(h), ", "), "17: A001 taken")

	b.Window(1, "call-next").OK()
	same(t, strings.Join(p.take(h), ", "), "17: A001 called")
	b.Window(1, "miss").OK()
	same(t, len(p.take(h)), 0)
	failuresOf(h, b).Has(M{"items.0.channel": "pager", "items.0.cause": "the hall's 2 pages for the day are used up"})
	hook.got("taken called missed")
}

func TestANewChannelsWritesAreSpreadOverCommits(t *testing.T) {
	t.Parallel()
	const masts, waiting = 24, 6
	p := &pager{masts: masts, declaredMasts: masts}
	h := halltest.Start(t, p.wire)
	b := h.NewBranch(nil)
	for _, id := range b.TakeMany("GENERAL", waiting+1)[1:] {
		_, err := page(h, id, "pager:1")
		same(t, err, nil)
	}
	same(t, len(p.take(h)), masts*waiting)
	// Everyone moves up at once, which is more messages than one commit can hold.
	b.Window(1, "call-next").OK()
	same(t, len(p.take(h)), masts*waiting)
}

func TestAChannelCannotHaveMoreReceiversThanItDeclares(t *testing.T) {
	t.Parallel()
	p := &pager{masts: 3, declaredMasts: 2}
	h := halltest.Start(t, p.wire)
	_, err := page(h, h.NewBranch(nil).Take("GENERAL").OK().ID(), "pager:1")
	same(t, fmt.Sprint(err), "channel: pager has 3 receivers, and declares at most 2")
	same(t, len(p.take(h)), 0)
}

func TestChannelsThatCannotWorkTogetherAreNotListed(t *testing.T) {
	for want, channels := range map[string][]channel.Channel{
		`channel: two are named "pager"`: {&pager{}, &pager{}},
		"channel: one ticket could be sent 91 messages at once, and a commit has room for 90": {&pager{declaredMasts: 91}},
	} {
		func() {
			defer func() { same(t, fmt.Sprint(recover()), want) }()
			channel.NewList(channels...)
		}()
	}
}

func TestTheAPITakesTheNameOfEveryChannel(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	id := h.NewBranch(nil).Take("GENERAL").OK().ID()
	for _, c := range h.Server.Hall.ChannelList() {
		h.Act(id, "subscribe", M{"channel": c.Name(), "budget": 0}).OK()
	}
	h.Act(id, "subscribe", M{"channel": "pager", "budget": 0}).Refused(400, "INVALID_INPUT")
}

package hall

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/notice"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

const (
	// maxSubscribes bounds the receipts that one ticket can have sent.
	maxSubscribes = 30
	maxBudget     = 100
)

// Subscribe asks for a ticket's notices on one channel, changes that, or ends it.
func (h *Hall) Subscribe(ctx context.Context, req *Request, in *wire.Subscribe) (*wire.Ticket, error) {
	first := func(o *op) { o.Prefetch(store.SubscriptionsKey(in.TicketID), store.TicketKey(in.TicketID)) }
	return change(ctx, h, req, first, func(o *op) (*wire.Ticket, error) {
		t, b, err := o.ownTicket(in.TicketID, "")
		if err != nil {
			return nil, err
		}
		subs, err := store.Get[store.Subscriptions](o.Tx, store.SubscriptionsKey(t.ID))
		if err != nil {
			return nil, err
		}
		subs = cmp.Or(subs, &store.Subscriptions{Channels: map[string]*store.Subscription{}})
		if in.Budget != nil && *in.Budget == 0 {
			unsubscribe(subs.Channels[in.Channel])
		} else if err := o.subscribe(b, t, subs, in); err != nil {
			return nil, err
		}
		return o.startTelling(b, t, subs)
	})
}

func unsubscribe(sub *store.Subscription) {
	if sub != nil {
		// Raising Made outdates any notice still to be sent.
		sub.Address, sub.Budget, sub.Made = "", new(0), sub.Made+1
	}
}

// startTelling reviews the ticket as its answer shows it. A second review follows, for whatever came between.
func (o *op) startTelling(b *queue.Branch, t *queue.Ticket, subs *store.Subscriptions) (*wire.Ticket, error) {
	departures, err := o.Departures(b.ID)
	if err != nil {
		return nil, err
	}
	view, err := o.view(b, t)
	if err != nil || len(subs.Channels) == 0 {
		return view, err
	}
	for _, channel := range slices.Sorted(maps.Keys(subs.Channels)) {
		sub := subs.Channels[channel]
		view.Subscriptions = append(view.Subscriptions, wire.Subscription{Channel: channel, Language: sub.Language, Budget: sub.Budget})
	}
	standing := line.Standing{Ahead: *cmp.Or(view.Ahead, new(0)), Waiting: view.WaitingCount}
	return view, cmp.Or(o.tell(b, t, subs, standing, departures), o.askReview(b.ID, []int64{t.ID}, nil))
}

func (o *op) subscribe(b *queue.Branch, t *queue.Ticket, subs *store.Subscriptions, in *wire.Subscribe) error {
	if len(b.Receivers(in.Channel)) == 0 {
		return refusal.Conflict("CHANNEL_OFF", "this branch sends no notices by %s", "本网点未开通 %s 通知", in.Channel).In("channel")
	}
	address, err := o.addressFor(b, t, in)
	switch subs.Changes++; {
	case err != nil:
		return err
	case !t.Live():
		return notLive(t)
	case subs.Changes > maxSubscribes:
		return refusal.Conflict("TOO_MANY_SUBSCRIPTIONS", "a ticket can subscribe at most %d times", "一张号票最多订阅 %d 次", maxSubscribes)
	}
	sub := cmp.Or(subs.Channels[in.Channel], &store.Subscription{})
	if sub.Address != address {
		// A new address is owed a receipt, and has none of the old one's consents.
		sub.Told, sub.Budget = notice.Moment{}, nil
	}
	if sub.Budget, err = budgetFor(b, sub, in); err != nil {
		return err
	}
	sub.Channel, sub.Address, sub.By = in.Channel, address, o.caller.Role
	sub.Language = notice.Language(cmp.Or(in.Language, sub.Language, b.Locale))
	subs.Channels[in.Channel] = sub
	return nil
}

func notLive(t *queue.Ticket) error {
	return refusal.Conflict("INVALID_STATE", "ticket %s is no longer live", "%s 已失效", t.No()).With("status", t.Status)
}

// addressFor checks that the caller may have messages sent there.
func (o *op) addressFor(b *queue.Branch, t *queue.Ticket, in *wire.Subscribe) (string, error) {
	address := strings.TrimSpace(in.Address)
	switch in.Channel {
	case notice.BySMS:
		// A ticket's token says nothing of who holds it.
		if o.caller.Role == queue.Holder {
			return "", refusal.Forbidden("text messages need a customer's key; sign in, or ask the staff", "短信通知需要登录，或请工作人员代为开通").In("channel")
		}
		return o.phoneFor(b.Notices.SMS, address)
	case notice.ByWeChat:
		own, signedIn := strings.CutPrefix(t.UserID, weChatUser)
		switch {
		case signedIn && (address == "" || address == own):
			return own, nil
		case !o.caller.namesOthers():
			return "", refusal.Forbidden("WeChat notices go only to the WeChat user who took the ticket", "微信通知只能发给取号的微信用户").In("channel")
		case address == "":
			return "", refusal.Required("address")
		}
	}
	return address, nil
}

func (o *op) phoneFor(sms *notice.SMS, written string) (string, error) {
	read := o.hall.parts.ReadPhone
	if read == nil {
		return sms.Phone(written)
	}
	phone, err := read(written, sms.CountryCodes)
	if err != nil {
		return "", err
	}
	return sms.Phone(phone)
}

func budgetFor(b *queue.Branch, sub *store.Subscription, in *wire.Subscribe) (*int, error) {
	switch in.Channel {
	case notice.ByWeChat:
		return new(min(*cmp.Or(sub.Budget, new(0))+*cmp.Or(in.Budget, new(1)), maxBudget)), nil
	case notice.BySMS:
		left := b.Notices.SMS.TicketCap() - sub.Sent
		if left <= 0 {
			return nil, refusal.Conflict("BUDGET_SPENT", "this ticket has had all its %d text messages", "此号票的 %d 条短信已用完", sub.Sent)
		}
		return new(min(*cmp.Or(in.Budget, &left), left)), nil
	}
	return in.Budget, nil
}

package hall

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/notice"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

const clockLayout = "15:04"

// moment is how a ticket stands for its notices, without its place. A recall is the same call.
func (o *op) moment(t *queue.Ticket) (notice.Moment, error) {
	round := fmt.Sprintf("%s/%d/%d", t.Service, t.Calls, t.Requeues)
	switch t.Status {
	case queue.Waiting:
		return notice.Moment{Kind: notice.Place, Round: round}, nil
	case queue.Calling:
		return notice.Moment{Kind: notice.Called, Round: round}, nil
	case queue.Missed:
		return notice.Moment{Kind: notice.Missed, Round: round}, nil
	case queue.Cancelled:
		last, err := o.LastEvent(t.ID)
		if err == nil && (last == nil || last.Version < t.Version) {
			return notice.Moment{}, errStale
		}
		if err != nil || last.Actor.Role.IsStaff() {
			return notice.Moment{Kind: notice.Cancelled, Round: round}, err
		}
	}
	return notice.Moment{Round: round}, nil
}

// tell makes the notices that a ticket's subscriptions are due, and saves them with their next alarm.
func (o *op) tell(b *queue.Branch, t *queue.Ticket, subs *store.Subscriptions, standing line.Standing, departures store.Departures) error {
	if t.Version < subs.TicketVersion {
		return errStale
	}
	now, err := o.moment(t)
	if err != nil {
		return err
	}
	if now.Kind == notice.Place {
		now.Place = standing.Ahead + 1
	}
	var alarm *store.Alarm
	for _, channel := range slices.Sorted(maps.Keys(subs.Channels)) {
		sub := subs.Channels[channel]
		if kind := b.Notices.Review(&sub.Subscription, now); kind != "" {
			facts, err := o.facts(b, t, kind, standing, sub.Language)
			if err != nil {
				return err
			}
			sub.Made++
			o.addNotice(b, channel, &store.Notice{Facts: facts, Number: sub.Made, Moment: now})
		}
		patience := b.Notices.Patience(&sub.Subscription, now)
		if at := departures[t.Service] + int64(patience); patience > 0 && (alarm == nil || at < alarm.Departures) {
			alarm = &store.Alarm{Service: t.Service, Departures: at, Place: t.Place}
		}
	}
	o.SaveSubscriptions(t, subs, alarm)
	return nil
}

func (o *op) addNotice(b *queue.Branch, channel string, n *store.Notice) {
	for _, receiver := range b.Receivers(channel) {
		o.addDelivery(b.ID, o.nowMs, &store.Delivery{
			MessageID: fmt.Sprintf("msg_%s_%s_%d", strconv.FormatInt(n.TicketID, 36), channel, n.Number),
			Channel:   channel, Webhook: receiver, Type: "notice." + string(n.Kind), TicketNo: n.TicketNo, MadeMs: o.nowMs, Notice: n,
		})
	}
}

func (o *op) facts(b *queue.Branch, t *queue.Ticket, kind notice.Kind, standing line.Standing, language string) (notice.Facts, error) {
	now := b.Local(o.nowMs)
	facts := notice.Facts{
		Kind: kind, Branch: b.Name, Service: t.Service, TicketID: t.ID, TicketNo: t.No(),
		Time: now.Format(clockLayout), Date: now.Format(time.DateOnly), MayRejoin: t.Status == queue.Missed && t.Live(),
	}
	if service, err := b.Service(t.Service); err == nil {
		facts.Service = service.Name
	}
	if t.Call != nil {
		facts.Window, facts.WindowName = t.Call.WindowNo, b.WindowName(t.Call.WindowID)
	}
	if until := t.HeldUntilMs(); until > o.nowMs {
		facts.HeldUntil = b.Local(until).Format(clockLayout)
	}
	if t.Status != queue.Waiting {
		return facts, nil
	}
	facts.Place = standing.Ahead + 1
	asked := o.req
	o.req = &Request{Chinese: inChinese(language)}
	forecast, err := o.forecast(b, t.Service, t, standing)
	if o.req = asked; forecast.Estimate != nil {
		facts.Estimate = forecast.Estimate.Text
	}
	return facts, err
}

// word addresses a notice, and puts it as its channel wants it.
func (s *sending) word(t *queue.Ticket, sub *store.Subscription) error {
	b, facts := s.branch, s.Notice.Facts
	text := b.Notices.Text(facts, sub.Language)
	switch s.Channel {
	case notice.BySMS:
		// An estimate's en dash is not in the GSM alphabet, and would make one message cost as two.
		s.message.To, s.message.Body, s.customer = sub.Address, strings.ReplaceAll(text, "–", "-"), cmp.Or(t.UserID, sub.Address)
		return nil
	case notice.ByWeChat:
		s.message.To, s.message.Template, s.message.Language = sub.Address, b.Notices.WeChat, sub.Language
		s.message.Keywords, s.message.Page = b.Notices.Keywords(facts, sub.Language)
		return nil
	}
	data := wire.Notice{
		BranchID: b.ID, TicketID: t.ID, TicketNo: t.No(), ServiceType: t.Service, Estimate: facts.Estimate, WindowNo: facts.Window, WindowName: facts.WindowName,
		Text: text, Hint: b.Notices.Hint(facts, sub.Language), Language: sub.Language, UserID: t.UserID, Address: sub.Address, SubscribedBy: string(sub.By),
	}
	if facts.Place > 0 {
		data.Ahead = new(facts.Place - 1)
	}
	body, err := json.Marshal(wire.Payload[wire.Notice]{Type: s.Type, Timestamp: b.Time(s.MadeMs), Data: data})
	s.message.Body = string(body)
	return err
}

package queue

import (
	"cmp"
	"maps"

	"github.com/usher/usher/pkg/refusal"
)

// Pause stops the taking of a service's tickets.
type Pause struct {
	Reason string `json:"reason,omitempty"`
	// UntilMs of 0 is until resumed.
	UntilMs int64 `json:"untilMs,omitempty"`
	By      Actor `json:"by"`
	AtMs    int64 `json:"atMs"`
}

// Pause stops taking for the services; with forSeconds of 0, until they are resumed.
func (s *Step) Pause(services []*Service, reason string, forSeconds int) {
	pause := Pause{Reason: reason, By: s.Actor, AtMs: s.NowMs}
	if forSeconds > 0 {
		pause.UntilMs = s.NowMs + ms(forSeconds)
	}
	pauses := map[string]Pause{}
	maps.Copy(pauses, s.Branch.Pauses)
	for _, service := range services {
		pauses[service.Type] = pause
	}
	s.Branch.Pauses = pauses
	s.Announce(EventBranchChanged)
}

// Resume ends the services' pauses.
func (s *Step) Resume(services []*Service) {
	pauses := maps.Clone(s.Branch.Pauses)
	for _, service := range services {
		delete(pauses, service.Type)
	}
	s.Branch.Pauses = pauses
	s.Announce(EventBranchChanged)
}

func (s *Service) seatsParties() bool { return s.MinParty > 0 }

func (s *Service) fits(partySize int) bool {
	return partySize >= s.MinParty && (s.MaxParty == 0 || partySize <= s.MaxParty)
}

// ServiceFor picks the line for a take: the one named, or the table size that fits the party.
func (b *Branch) ServiceFor(serviceType string, partySize int) (*Service, error) {
	if Normalize(serviceType) != "" {
		service, err := b.Service(serviceType)
		if err == nil && partySize > 0 && !service.fits(partySize) {
			return nil, refusal.Invalid("partySize", "a party of %d does not fit %s", "%d 人不适合 %s", partySize, service.Type)
		}
		return service, err
	}
	if partySize == 0 {
		return nil, refusal.Invalid("serviceType", "is required unless partySize is given", "未提供 partySize 时不能为空")
	}
	for i := range b.Services {
		if service := &b.Services[i]; service.seatsParties() && service.fits(partySize) {
			return service, nil
		}
	}
	return nil, refusal.Invalid("partySize", "no line takes a party of %d", "没有适合 %d 人的队列", partySize)
}

// Admits says why no ticket of a service may be taken now, and when that ends; nil if one may.
func (b *Branch) Admits(service *Service, nowMs int64) *refusal.Error {
	if !b.Offers(service.Type) {
		return retiredService(service)
	}
	if pause, ok := b.Pauses[service.Type]; ok && (pause.UntilMs == 0 || nowMs < pause.UntilMs) {
		refused := refusal.Conflict("LINE_PAUSED", "taking is paused for %s", "%s 已暂停取号", service.Name)
		if pause.Reason != "" {
			refused.English += " (" + pause.Reason + ")"
			refused.Chinese += "（" + pause.Reason + "）"
			refused = refused.With("reason", pause.Reason)
		}
		if pause.UntilMs == 0 {
			refused.English += "; it resumes when staff reopen the line"
			refused.Chinese += "，待工作人员恢复"
			return refused
		}
		return b.resuming(refused, service, pause.UntilMs)
	}
	if !b.isOpen(service, nowMs) {
		return b.resuming(refusal.Conflict("OUTSIDE_HOURS", "%s is not taking tickets at this hour", "%s 当前不在取号时间", service.Name), service, nowMs)
	}
	return nil
}

// KeylessCap is how much of a daily cap is open to any take without a key. The last quarter is closed to an address
// that has had a ticket, so that no script can lock the kiosk out. A hall that lets one address take the whole cap
// in a minute expects its crowd to share an address, and keeps nothing back.
func (d *Description) KeylessCap(service *Service) int {
	perMinute := cmp.Or(service.Rules.AnonymousTakesPerMinute, d.Rules.AnonymousTakesPerMinute, new(0))
	if *perMinute >= service.DailyCap {
		return service.DailyCap
	}
	return service.DailyCap - service.DailyCap/4
}

// CapReached is the refusal once the day's tickets of a service are gone.
func (b *Branch) CapReached(service *Service, nowMs int64) *refusal.Error {
	refused := refusal.Conflict("DAILY_CAP_REACHED", "today's %d tickets for %s are gone", "今日 %d 个“%s”号已取完", service.DailyCap, service.Name)
	return b.resuming(refused.With("limit", "service"), service, b.nextDayMs(nowMs))
}

// KeylessCapReached is the refusal for an address to which the rest of a daily cap is closed.
func (b *Branch) KeylessCapReached(service *Service, nowMs int64) *refusal.Error {
	refused := refusal.Conflict("DAILY_CAP_REACHED", "any tickets left today for %s are kept for the kiosk", "今日“%s”如有余号，仅限现场取号", service.Name)
	return b.resuming(refused.With("limit", "address"), service, b.nextDayMs(nowMs))
}

func (b *Branch) resuming(refused *refusal.Error, service *Service, notBeforeMs int64) *refusal.Error {
	at := b.Time(b.opensAt(service, notBeforeMs))
	if at == "" {
		return refused
	}
	refused.English += "; taking resumes at " + at
	refused.Chinese += "，将于 " + at + " 恢复取号"
	return refused.With("resumesAt", at)
}

func retiredService(service *Service) *refusal.Error {
	return refusal.Conflict("SERVICE_RETIRED", "%s is no longer offered", "%s 已停办", service.Type).In("serviceType")
}

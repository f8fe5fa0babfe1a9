package queue

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/usher/usher/pkg/refusal"
)

// BookingSettings have a service take bookings.
type BookingSettings struct {
	SlotMinutes         int    `json:"slotMinutes" minimum:"1" maximum:"480" doc:"The length of a slot. Slots are counted from each opening, or else from the day's start."`
	PerSlot             int    `json:"perSlot" minimum:"1" maximum:"1000" doc:"How many people may book each slot."`
	Hours               *Hours `json:"hours,omitempty" doc:"When slots are offered, within the branch's hours. Default: the service's hours."`
	MinNoticeMinutes    *int   `json:"minNoticeMinutes,omitempty" minimum:"0" maximum:"43200" doc:"How long before its start a slot stops being offered."`
	DaysAhead           *int   `json:"daysAhead,omitempty" minimum:"0" maximum:"365" doc:"How many days after today can be booked."`
	EarlyMinutes        *int   `json:"earlyMinutes,omitempty" minimum:"0" maximum:"1440" doc:"Check-in opens this long before the booked time."`
	LateMinutes         *int   `json:"lateMinutes,omitempty" minimum:"0" maximum:"120" doc:"Whoever checks in later than this after it joins as a walk-in."`
	HeadStartSeconds    *int   `json:"headStartSeconds,omitempty" minimum:"0" maximum:"86400" doc:"From the booked time on, the ticket ranks as if taken this long before it."`
	RemindBeforeMinutes []int  `json:"remindBeforeMinutes,omitzero" maxItems:"5" doc:"When subscribers are reminded, each from 1 minute to 30 days before; an empty list is never."`
	MaxPerCustomer      *int   `json:"maxPerCustomer,omitempty" minimum:"1" maximum:"1000" doc:"The bookings still to come that one customer's key, or one network address without a key, may hold."`
	Only                bool   `json:"only,omitempty" doc:"The service takes no walk-ins."`
}

const maxRemindMinutes = 30 * minutesPerDay

// Defaults has what applies where a setting is left out.
func (BookingSettings) Defaults() any { return defaultBooking() }

// Terms are the settings that a booking is made under, and keeps.
type Terms struct {
	EarlyMinutes     int `json:"earlyMinutes"`
	LateMinutes      int `json:"lateMinutes"`
	HeadStartSeconds int `json:"headStartSeconds"`
	// RemindBeforeMinutes has the longest first.
	RemindBeforeMinutes []int `json:"remindBeforeMinutes,omitempty"`
}

// Terms reads them with their defaults.
func (s *BookingSettings) Terms() Terms {
	usual := defaultBooking()
	terms := Terms{
		EarlyMinutes: *cmp.Or(s.EarlyMinutes, usual.EarlyMinutes), LateMinutes: *cmp.Or(s.LateMinutes, usual.LateMinutes),
		HeadStartSeconds: *cmp.Or(s.HeadStartSeconds, usual.HeadStartSeconds), RemindBeforeMinutes: usual.RemindBeforeMinutes,
	}
	if s.RemindBeforeMinutes != nil {
		terms.RemindBeforeMinutes = slices.Compact(slices.SortedFunc(slices.Values(s.RemindBeforeMinutes), func(a, b int) int { return b - a }))
	}
	return terms
}

// CustomerLimit reads MaxPerCustomer with its default.
func (s *BookingSettings) CustomerLimit() int {
	return *cmp.Or(s.MaxPerCustomer, defaultBooking().MaxPerCustomer)
}

// Bookable is the stretch in which a slot must start to be booked now.
func (d *Description) Bookable(s *BookingSettings, nowMs int64) Stretch {
	usual := defaultBooking()
	return Stretch{
		FromMs: nowMs + ms(60**cmp.Or(s.MinNoticeMinutes, usual.MinNoticeMinutes)),
		ToMs:   d.startMs(d.Day(nowMs), *cmp.Or(s.DaysAhead, usual.DaysAhead)+1),
	}
}

// TakesBookings reports whether any service does.
func (d *Description) TakesBookings() bool {
	return slices.ContainsFunc(d.Services, func(s Service) bool { return s.Booking != nil })
}

func (s *Service) validateBooking(field string) error {
	if s.Booking == nil {
		return nil
	}
	if s.TransferOnly {
		return refusal.Invalid(field, "setup.notWithTransferOnly")
	}
	for i, minutes := range s.Booking.RemindBeforeMinutes {
		if minutes < 1 || minutes > maxRemindMinutes {
			return refusal.Invalid(fmt.Sprintf("%s.remindBeforeMinutes[%d]", field, i), "setup.badReminder", "most", maxRemindMinutes)
		}
	}
	return s.Booking.Hours.validate(field + ".hours")
}

// lookForSlotsDays is two of each weekday, and outlasts most holidays.
const lookForSlotsDays = 14

func (d *Description) bookingWarnings(i int, nowMs int64) []refusal.Warning {
	s, field := &d.Services[i], fmt.Sprintf("services[%d].booking", i)
	if s.Booking == nil {
		return nil
	}
	warnings := s.Booking.Hours.warnings(field + ".hours")
	if bookable := d.Bookable(s.Booking, nowMs); bookable.FromMs >= bookable.ToMs+ms(60*minutesPerDay) {
		warnings = append(warnings, refusal.Warn(field+".minNoticeMinutes", "setup.noticeBeyondDaysAhead"))
	}
	for days := range lookForSlotsDays {
		if len(d.Slots(s, d.Day(d.startMs(d.Day(nowMs), days)))) > 0 {
			return warnings
		}
	}
	return append(warnings, refusal.Warn(field, "setup.noSlots", "count", lookForSlotsDays))
}

package api

import "github.com/usher/usher/pkg/hall"

func bookingOperations() []Operation {
	return []Operation{
		ListSlots(), BlockSlots(), UnblockSlots(), Book(), GetBooking(), ListBookings(),
		RescheduleBooking(), CancelBooking(), CheckInBooking(), SubscribeBooking(), BookingCalendar(),
	}
}

// ListSlots is GET /slots.
func ListSlots() Operation {
	return operation("list-slots", "GET /slots", "List a service's slots with their free places", NoKey,
		`{"branchId":1001,"serviceType":"GENERAL"}`, (*hall.Hall).ListSlots)
}

// BlockSlots is POST /slots/block.
func BlockSlots() Operation {
	return operation("block-slots", "POST /slots/block", "Close the slots of a stretch of time", Writes,
		`{"branchId":1001,"startTime":"2030-03-04T12:00:00Z","endTime":"2030-03-04T14:00:00Z","reason":"Training"}`, (*hall.Hall).BlockSlots)
}

// UnblockSlots is POST /slots/unblock.
func UnblockSlots() Operation {
	return operation("unblock-slots", "POST /slots/unblock", "Remove a block", Writes,
		`{"branchId":1001,"blockId":"the-id-from-block"}`, (*hall.Hall).UnblockSlots)
}

// Book is POST /bookings.
func Book() Operation {
	return operation("book", "POST /bookings", "Book a slot", Writes|Tasks|NoKey,
		`{"branchId":1001,"serviceType":"GENERAL","startTime":"2030-03-04T10:00:00Z"}`, (*hall.Hall).Book)
}

// GetBooking is GET /bookings/{bookingId}.
func GetBooking() Operation {
	return operation("get-booking", "GET /bookings/{bookingId}", "Show a booking", 0,
		`{"bookingId":1}`, (*hall.Hall).GetBooking)
}

// ListBookings is GET /bookings.
func ListBookings() Operation {
	return operation("list-bookings", "GET /bookings", "Find bookings by branch or by user", 0,
		`{"branchId":1001}`, (*hall.Hall).ListBookings)
}

// RescheduleBooking is POST /bookings/reschedule.
func RescheduleBooking() Operation {
	return operation("reschedule-booking", "POST /bookings/reschedule", "Give a booking another slot", Writes|Tasks,
		`{"bookingId":1,"startTime":"2030-03-04T11:00:00Z"}`, (*hall.Hall).RescheduleBooking)
}

// CancelBooking is POST /bookings/cancel.
func CancelBooking() Operation {
	return operation("cancel-booking", "POST /bookings/cancel", "Cancel a booking", Writes|Tasks,
		`{"bookingId":1}`, (*hall.Hall).CancelBooking)
}

// CheckInBooking is POST /bookings/check-in.
func CheckInBooking() Operation {
	return operation("check-in-booking", "POST /bookings/check-in", "Turn a booking into its ticket", steps,
		`{"bookingId":1}`, (*hall.Hall).CheckInBooking)
}

// SubscribeBooking is POST /bookings/subscribe.
func SubscribeBooking() Operation {
	return operation("subscribe-booking", "POST /bookings/subscribe", "Ask for a booking's notices", Writes|Tasks,
		`{"bookingId":1,"channel":"webhook"}`, (*hall.Hall).SubscribeBooking)
}

// BookingCalendar is GET /bookings/{bookingId}/calendar.
func BookingCalendar() Operation {
	return operation("booking-calendar", "GET /bookings/{bookingId}/calendar", "Get a booking's calendar entry", 0,
		`{"bookingId":1}`, (*hall.Hall).BookingCalendar)
}

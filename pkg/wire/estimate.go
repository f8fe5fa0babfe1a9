package wire

// NoWindowOpen is the Forecast.EstimateReason for a service whose windows are all closed.
const NoWindowOpen = "NO_WINDOW_OPEN"

// BookedTime is the Forecast.EstimateReason for a ticket that waits for its booked time.
const BookedTime = "BOOKED_TIME"

// Forecast is the estimate of a waiting ticket, or of a newcomer to a line.
type Forecast struct {
	Estimate           *Estimate `json:"estimate" doc:"The wait from now. Null where no honest one exists, and for a ticket that is not waiting."`
	EstimateReason     string    `json:"estimateReason,omitempty" enum:"NO_WINDOW_OPEN,BOOKED_TIME" doc:"Why someone who waits has no estimate."`
	EstimateReasonText string    `json:"estimateReasonText,omitempty" doc:"That reason, to show to the customer."`
}

// Estimate is a rounded range that holds about four waits in five.
type Estimate struct {
	MinMinutes int    `json:"minMinutes"`
	MaxMinutes int    `json:"maxMinutes" doc:"Always above minMinutes."`
	Text       string `json:"text" doc:"The range in the caller's language, such as 10–15 min."`
}

package wire

// SlotQuery asks for a service's slots, by default today's.
type SlotQuery struct {
	BranchRef
	ServiceType string `json:"serviceType" minLength:"1" maxLength:"60"`
	From        string `json:"from,omitempty" format:"date" maxLength:"32" doc:"The first business day. Default: today."`
	To          string `json:"to,omitempty" format:"date" maxLength:"32" doc:"The last, at most 365 days later. Default: from."`
	All         bool   `json:"all,omitempty" doc:"Staff only: also the slots that are past, too soon or too far ahead, with how each is used, and the blocks."`
	Cursor      string `json:"cursor,omitempty" maxLength:"2000"`
}

// Slot is a time that can be booked.
type Slot struct {
	StartTime string `json:"startTime" format:"date-time"`
	EndTime   string `json:"endTime" format:"date-time"`
	Day       string `json:"day" format:"date"`
	Free      int    `json:"free" doc:"How many more can book it, within the day's cap too."`
	Capacity  int    `json:"capacity,omitempty" doc:"With all, as is what follows."`
	Booked    int    `json:"booked,omitempty" doc:"Its bookings that were not cancelled."`
	Blocked   bool   `json:"blocked,omitempty"`
	Closed    bool   `json:"closed,omitempty" doc:"It is outside minNoticeMinutes or daysAhead."`
}

// Slots are those of whole days, earliest first.
type Slots struct {
	List[Slot]
	Blocks []Block `json:"blocks,omitempty" doc:"With all: those that touch these days."`
}

// BlockSlots closes the slots that a stretch of time overlaps. Bookings that they have are kept.
type BlockSlots struct {
	BranchRef
	ServiceType string `json:"serviceType,omitempty" maxLength:"60" doc:"Default: every service."`
	StartTime   string `json:"startTime" format:"date-time" maxLength:"40"`
	EndTime     string `json:"endTime" format:"date-time" maxLength:"40" doc:"In the future, and at most 366 days after startTime."`
	Reason      string `json:"reason,omitempty" maxLength:"200" doc:"Only staff see it."`
	Operator
}

// BlockRef names a block.
type BlockRef struct {
	BranchRef
	BlockID string `json:"blockId" accept:"number" minLength:"1" maxLength:"60"`
}

// Block is a stretch of time in which nothing is booked.
type Block struct {
	BlockID     string `json:"blockId"`
	ServiceType string `json:"serviceType,omitempty" doc:"Absent for every service."`
	StartTime   string `json:"startTime" format:"date-time"`
	EndTime     string `json:"endTime" format:"date-time"`
	Reason      string `json:"reason,omitempty"`
	Actor
	Bookings int `json:"bookings,omitempty" doc:"Given by blocking only: those still to come that it overlaps."`
}

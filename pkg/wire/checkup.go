package wire

// What Checkup.Cache can be.
const (
	CacheOff         = "off"
	CacheUsed        = "used"
	CacheBehind      = "behind"
	CacheUnreachable = "unreachable"
)

// Checkup tells of the two parts whose failure no caller would notice, since the hall gets by without them for a while.
type Checkup struct {
	Cache string `json:"cache" enum:"off,used,behind,unreachable" doc:"Whether Redis answers for the branch's lines. behind: it lacks a line's latest state, which the line's next change brings."`
	// SweptSecondsAgo is by the hall's clock, which may differ from the caller's.
	SweptSecondsAgo *int64 `json:"sweptSecondsAgo,omitempty" doc:"How long ago a sweep was last noted, which is done twice a minute at most. Absent if none ever was."`
}

package wire

// SetAsideTask is follow-up work that kept failing.
type SetAsideTask struct {
	TaskID   string `json:"taskId"`
	Kind     string `json:"kind"`
	BranchID int64  `json:"branchId"`
	DueTime  string `json:"dueTime" format:"date-time"`
}

// Retried answers a retry of set-aside tasks.
type Retried struct {
	Count int  `json:"count"`
	More  bool `json:"more" doc:"Whether another call would find more."`
}

package queue

import "github.com/usher/usher/pkg/notice"

// WebhookEvents lists what a webhook can ask for.
func WebhookEvents() []EventType {
	return append([]EventType{notice.AllNotices, notice.AllHallEvents}, EventType("").Values()...)
}

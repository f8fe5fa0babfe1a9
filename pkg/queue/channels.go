package queue

import "github.com/usher/usher/pkg/notice"

// Webhook finds a webhook by name, or nil.
func (b *Branch) Webhook(name string) *notice.Webhook {
	for _, w := range b.Webhooks {
		if w.Name == name {
			return &w
		}
	}
	return nil
}

// Package notifyenv gives the functions that send their channels. No other function links them.
package notifyenv

import (
	"os"

	"github.com/usher/usher/pkg/function"
	"github.com/usher/usher/pkg/function/wechatenv"
	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/notify"
)

// Part is a function.Part.
func Part(p *hall.Parts) (err error) {
	config := notify.Config{WebhookAllow: os.Getenv("USHER_WEBHOOK_ALLOW"), WeChat: wechatenv.App()}
	if os.Getenv("USHER_SMS") == "true" {
		config.SMS = new(function.AWS("SNS"))
	}
	p.Channels, err = notify.Open(config)
	return err
}

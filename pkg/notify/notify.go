// Package notify puts the channels together for a process that sends. Nothing else should link it.
package notify

import (
	"errors"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/notice"
	"github.com/usher/usher/pkg/notify/sms"
	"github.com/usher/usher/pkg/notify/webhook"
	"github.com/usher/usher/pkg/notify/wechat"
)

// Config is what the operator has set up.
type Config struct {
	// WebhookAllow lists the private addresses and ranges that webhooks may reach, separated by commas.
	WebhookAllow string
	// WeChat is off without an ID.
	WeChat wechat.App
	// SMS is off if nil.
	SMS *aws.Config
}

// Open makes the channels. It calls nothing.
func Open(config Config) (hall.Channels, error) {
	reach, err := notice.ParseReach(config.WebhookAllow)
	if err != nil {
		return hall.Channels{}, fmt.Errorf("the addresses allowed to webhooks: %w", err)
	}
	if (config.WeChat.ID == "") != (config.WeChat.Secret == "") {
		return hall.Channels{}, errors.New("WeChat needs both an AppID and its secret")
	}
	channels := hall.Channels{Reach: reach, Gate: NewGate(), Webhook: webhook.New(reach, time.Now)}
	if config.WeChat.ID != "" {
		client := wechat.New(config.WeChat, time.Now)
		channels.WeChat, channels.OpenID = client, client.OpenID
	}
	if config.SMS != nil {
		channels.SMS = sms.New(*config.SMS)
	}
	return channels, nil
}

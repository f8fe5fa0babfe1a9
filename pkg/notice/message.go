package notice

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"
)

// Message is one send. Each channel reads the fields it needs.
type Message struct {
	// ID is the same at every attempt.
	ID string
	// To is a URL, an openid or a phone number.
	To string
	// Body is a webhook's JSON, or the text of an SMS.
	Body string
	// Keys sign a webhook.
	Keys [][]byte

	// The rest is for WeChat.
	Template *WeChat
	Keywords map[string]string
	Page     string
	Language string
}

// Channel is the sending end of a channel: it carries finished messages to a provider or a webhook.
type Channel interface {
	// Send returns nil if the receiver accepted the message.
	Send(ctx context.Context, m Message) *Failure
}

// Failure is why a message did not get through.
type Failure struct {
	// Cause is shown to the manager and logged, so it holds no address, secret or text of the receiver's.
	Cause string
	// Final is a failure that a retry cannot mend, and Gone a receiver that wants no more messages.
	Final, Gone bool
	// RetryAfter is how long the receiver asked to be left alone.
	RetryAfter time.Duration
}

// Unanswered describes a request that got no answer. The error's own text would quote the URL, secrets and all.
func Unanswered(err error) *Failure {
	if dns, ok := errors.AsType[*net.DNSError](err); ok && dns.IsNotFound {
		return &Failure{Cause: "the host name is unknown"}
	}
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return &Failure{Cause: "no answer in time"}
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "dial" {
		return &Failure{Cause: "could not connect"}
	}
	return &Failure{Cause: "the connection failed before an answer came"}
}

// Answered describes an HTTP status that is not a success.
func Answered(status int) *Failure { return &Failure{Cause: fmt.Sprintf("answered HTTP %d", status)} }

// backOff spans a day. A notice goes stale early in it; a hall event runs it to the end.
var backOff = [...]time.Duration{
	5 * time.Second, 15 * time.Second, 45 * time.Second, 2 * time.Minute, 5 * time.Minute,
	15 * time.Minute, time.Hour, 3 * time.Hour, 8 * time.Hour, 12 * time.Hour,
}

// Wait is how long to wait after so many failed attempts; false means to give up. jitter is from 0 to 1.
func (f *Failure) Wait(attempts int, jitter float64) (time.Duration, bool) {
	if f.Final || f.Gone || attempts > len(backOff) {
		return 0, false
	}
	wait := backOff[attempts-1]
	wait += time.Duration(jitter * float64(wait) / 5)
	return max(wait, min(f.RetryAfter, backOff[len(backOff)-1])), true
}

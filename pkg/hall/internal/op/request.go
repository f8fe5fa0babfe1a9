package op

import (
	"strings"
)

// InChinese reports whether a language tag is one of Chinese.
func InChinese(language string) bool { return strings.HasPrefix(strings.ToLower(language), "zh") }

// Request is what an operation needs to know of a request besides its input.
type Request struct {
	// Bearer is a key, a ticket's token, or "".
	Bearer         string
	IdempotencyKey string
	// Fingerprint is of the route and the input.
	Fingerprint string
	// Client stands for the caller's network address in rate limits.
	Client string
	// Origin is the scheme and host the request came to.
	Origin  string
	Chinese bool
}

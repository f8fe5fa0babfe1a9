package op

import (
	"cmp"

	"github.com/usher/usher/pkg/words"
)

// Request is what an operation needs to know of a request besides its input.
type Request struct {
	// Bearer is a key, a ticket's or booking's token, or "".
	Bearer         string
	IdempotencyKey string
	// Fingerprint is of the route and the input.
	Fingerprint string
	// Client stands for the caller's network address in rate limits.
	Client string
	// Origin is the scheme and host the request came to.
	Origin string
	// Language is the one that the caller asks for, or "" for none that Usher has.
	Language words.Language
	// Chinese asks for Chinese where Language is "".
	Chinese bool
}

// Asks is the language to answer in; "" stands for English.
func (r *Request) Asks() words.Language {
	if r.Language == "" && r.Chinese {
		return words.Chinese
	}
	return r.Language
}

// InLanguage stands for a caller who asks for the first of these tags that is not "".
func InLanguage(tags ...string) *Request { return &Request{Language: words.Match(cmp.Or(tags...))} }

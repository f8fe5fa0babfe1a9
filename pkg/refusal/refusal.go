// Package refusal is the one kind of error that callers get to read: a stable name, and a text that is worded
// in the caller's language when it is answered.
//
// Its functions take the id of a text in package words, and then its values as words.Say does.
package refusal

import (
	"errors"

	"github.com/usher/usher/pkg/words"
)

// Error is a refused request. Any other error is an internal cause, for the log only.
type Error struct {
	Status  int            `json:"status"`
	Name    string         `json:"name"`
	Field   string         `json:"field,omitempty"`
	Text    words.Text     `json:"text,omitzero"`
	Details map[string]any `json:"details,omitempty"`

	RetryAfterSeconds int `json:"-"`
}

func (e *Error) Error() string { return e.Text.In(words.English) }

// With adds a detail for programs to read.
func (e *Error) With(name string, value any) *Error {
	if e.Details == nil {
		e.Details = map[string]any{}
	}
	e.Details[name] = value
	return e
}

// As returns the refusal in err, or nil.
func As(err error) *Error {
	e, _ := errors.AsType[*Error](err)
	return e
}

// New is a refusal with any status.
func New(status int, name, text string, values ...any) *Error {
	return &Error{Status: status, Name: name, Text: words.Say(text, values...)}
}

// Invalid is bad input in the named field.
func Invalid(field, text string, values ...any) *Error {
	return New(400, "INVALID_INPUT", text, values...).In(field)
}

// In names the field at fault, in the message too.
func (e *Error) In(field string) *Error {
	e.Field = field
	return e.Within("refusal.inField", "field", field)
}

// Within makes the message so far the {why} of a longer one.
func (e *Error) Within(text string, values ...any) *Error {
	e.Text = words.Say(text, append(values, "why", e.Text)...)
	return e
}

// Required is a field that was left out.
func Required(field string) *Error { return Invalid(field, "refusal.required") }

// Unauthorized is a missing or unknown key.
func Unauthorized(text string, values ...any) *Error {
	return New(401, "UNAUTHORIZED", text, values...)
}

// Forbidden is a known caller who may not do this.
func Forbidden(text string, values ...any) *Error {
	return New(403, "FORBIDDEN", text, values...)
}

// NotFound is something that does not exist.
func NotFound(name, text string, values ...any) *Error {
	return New(404, name, text, values...)
}

// Conflict is something not allowed in the present state.
func Conflict(name, text string, values ...any) *Error {
	return New(409, name, text, values...)
}

// TooMany is a rate limit.
func TooMany(retryAfterSeconds int, text string, values ...any) *Error {
	e := New(429, "RATE_LIMITED", text, values...)
	e.RetryAfterSeconds = retryAfterSeconds
	return e
}

// Unavailable stands in for any internal cause.
func Unavailable() *Error {
	e := New(503, "UNAVAILABLE", "refusal.unavailable")
	e.RetryAfterSeconds = 1
	return e
}

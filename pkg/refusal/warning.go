package refusal

import "fmt"

// Warning is about input that is allowed, and probably a slip. Its messages do not repeat the field.
type Warning struct {
	Field, English, Chinese string
}

// Warn formats both messages with the same arguments.
func Warn(field, english, chinese string, args ...any) Warning {
	return Warning{Field: field, English: fmt.Sprintf(english, args...), Chinese: fmt.Sprintf(chinese, args...)}
}

// Message is the warning in one of its two languages.
func (w Warning) Message(chinese bool) string {
	if chinese {
		return w.Chinese
	}
	return w.English
}

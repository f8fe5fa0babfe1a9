package refusal

import "github.com/usher/usher/pkg/words"

// Warning is about input that is allowed, and probably a slip. Its text does not repeat the field.
type Warning struct {
	Field string
	Text  words.Text
}

// Warn makes a warning.
func Warn(field, text string, values ...any) Warning {
	return Warning{Field: field, Text: words.Say(text, values...)}
}

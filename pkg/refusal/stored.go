package refusal

import (
	"encoding/json"

	"github.com/usher/usher/pkg/words"
)

// stored is a refusal in a receipt. Release 1 wrote only the two messages, and reads only those.
type stored struct {
	fields
	English string `json:"en"`
	Chinese string `json:"zh"`
}

// fields is Error without its methods.
type fields Error

// MarshalJSON implements json.Marshaler.
func (e *Error) MarshalJSON() ([]byte, error) {
	return json.Marshal(stored{fields(*e), e.Text.In(words.English), e.Text.In(words.Chinese)})
}

// UnmarshalJSON implements json.Unmarshaler.
func (e *Error) UnmarshalJSON(data []byte) error {
	var s stored
	err := json.Unmarshal(data, &s)
	*e = Error(s.fields)
	// Another release may have stored no text, or one whose id has since gone or been reworded.
	if e.Text.In(words.English) != s.English {
		e.Text = words.Text{Plain: s.English, Names: map[string]string{string(words.Chinese): s.Chinese}}
	}
	return err
}

package words

import (
	"bytes"
	"encoding/json"
	"sync"

	"golang.org/x/text/feature/plural"
)

// File is the catalogue as it is written: an object with a language's texts by id.
// A text is a string, or an object with a string for each plural form.
func (l Language) File() []byte {
	// A language that has been dropped since it was stored has no texts, and so falls back to English.
	content, _ := files.ReadFile("catalogues/" + string(l) + ".json")
	return content
}

// forms are a text's wordings by plural form. One without plurals has only "other".
type forms map[string]string

type textKey struct {
	language Language
	id       string
}

// decoded has the forms of each text that has been asked for.
var decoded sync.Map

// forms decodes one text alone, or gives nil. A request needs one or two, and decoding a thousand would add
// a millisecond to every cold start.
func (l Language) forms(id string) forms {
	if known, ok := decoded.Load(textKey{l, id}); ok {
		return known.(forms)
	}
	var found forms
	// Inside a text, a quote has a backslash before it, so this finds only an id.
	if _, rest, ok := bytes.Cut(l.File(), []byte(`"`+id+`":`)); ok {
		// The tests hold every text to one of the two shapes.
		var written json.RawMessage
		var text string
		_ = json.NewDecoder(bytes.NewReader(rest)).Decode(&written)
		if json.Unmarshal(written, &text) == nil {
			found = forms{"other": text}
		} else {
			_ = json.Unmarshal(written, &found)
		}
	}
	decoded.Store(textKey{l, id}, found)
	return found
}

var formNames = map[plural.Form]string{
	plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many", plural.Other: "other",
}

// Template is a text with its placeholders still in it. count picks its plural form, if it has them.
// A text that the language lacks is the English one, and one that English lacks too is "".
func (l Language) Template(id string, count int) string {
	text := l.forms(id)
	if text == nil {
		l, text = English, English.forms(id)
	}
	if len(text) > 1 {
		if form, ok := text[formNames[plural.Cardinal.MatchPlural(l.tag(), count, 0, 0, 0, 0)]]; ok {
			return form
		}
	}
	return text["other"]
}

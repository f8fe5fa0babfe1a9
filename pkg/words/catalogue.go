package words

import (
	"encoding/json"
	"fmt"
	"sync"

	"golang.org/x/text/feature/plural"
)

// catalogue has a language's texts by id. A text is a string, or an object with a string for each plural form.
type catalogue map[string]json.RawMessage

// opened has a func() catalogue for each language asked for. A process reads only the languages that it speaks.
var opened sync.Map

// File is the catalogue as it is written.
func (l Language) File() []byte {
	// A language that has been dropped since it was stored has no texts, and so falls back to English.
	content, _ := files.ReadFile("catalogues/" + string(l) + ".json")
	return content
}

func (l Language) catalogue() catalogue {
	open, ok := opened.Load(l)
	if !ok {
		open, _ = opened.LoadOrStore(l, sync.OnceValue(func() (c catalogue) {
			if content := l.File(); content != nil {
				if err := json.Unmarshal(content, &c); err != nil {
					panic(fmt.Sprintf("words: the catalogue %s: %v", l, err))
				}
			}
			return c
		}))
	}
	return open.(func() catalogue)()
}

var formNames = map[plural.Form]string{
	plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many", plural.Other: "other",
}

// Template is a text with its placeholders still in it. count picks its plural form, if it has them.
// A text that the language lacks is the English one, and one that English lacks too is "".
func (l Language) Template(id string, count int) string {
	written, ok := l.catalogue()[id]
	if !ok {
		l, written = English, English.catalogue()[id]
	}
	var text string
	if json.Unmarshal(written, &text) == nil {
		return text
	}
	var forms map[string]string
	_ = json.Unmarshal(written, &forms) // The tests hold every text to one of the two shapes.
	if text, ok = forms[formNames[plural.Cardinal.MatchPlural(l.tag(), count, 0, 0, 0, 0)]]; ok {
		return text
	}
	return forms["other"]
}

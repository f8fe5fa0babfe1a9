package words

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// Text is something to say, not yet in any language. It can be stored, and worded later.
type Text struct {
	ID     string          `json:"id,omitempty"`
	Values map[string]Text `json:"values,omitempty"`
	// Plain is said as it is: in every language if there is no ID, and else in English.
	Plain string `json:"plain,omitempty"`
	// Names take the place of Plain in their languages. They are a branch's own, by language tag.
	Names map[string]string `json:"names,omitempty"`
}

// Say names a text and fills its placeholders, from pairs of a name and a value. A value that is itself a Text is worded
// along with it. The value named count picks the plural form.
func Say(id string, pairs ...any) Text {
	t := Text{ID: id}
	if len(pairs) > 0 {
		t.Values = map[string]Text{}
	}
	for i := 0; i+1 < len(pairs); i += 2 {
		value, isText := pairs[i+1].(Text)
		if !isText {
			value = Text{Plain: fmt.Sprint(pairs[i+1])}
		}
		t.Values[fmt.Sprint(pairs[i])] = value
	}
	return t
}

// In words the text.
func (t Text) In(l Language) string {
	l = cmp.Or(l, English)
	if name, found := Pick(t.Names, l); found {
		return name
	}
	if t.ID == "" || t.Plain != "" && l == English {
		return t.Plain
	}
	count, _ := strconv.Atoi(t.Values["count"].Plain)
	pairs := make([]string, 0, 2*len(t.Values))
	for name, value := range t.Values {
		pairs = append(pairs, "{"+name+"}", value.In(l))
	}
	// One pass, so that a value which looks like a placeholder stays as it is.
	return strings.NewReplacer(pairs...).Replace(l.Template(t.ID, count))
}

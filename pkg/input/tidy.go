package input

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/typed"
)

// tidy gives a value the type its schema wants, where the contract accepts another, and drops nulls.
// path locates it for messages, and accept is the other spelling that its field allows.
func (r reader) tidy(s *huma.Schema, path string, accept spelling, value any) (any, error) {
	if s.Ref != "" {
		s = r.registry.SchemaFromRef(s.Ref)
	}
	r.schemaAt[path] = s
	switch s.Type {
	case huma.TypeObject:
		return r.tidyObject(s, path, accept, value)
	case huma.TypeArray:
		return r.tidyArray(s, path, accept, value)
	case huma.TypeString:
		return tidyString(s, path, accept, value)
	case huma.TypeInteger, huma.TypeNumber:
		return r.tidyNumber(s, path, accept, value)
	case huma.TypeBoolean:
		return tidyBool(path, value)
	}
	return value, nil
}

func (r reader) tidyObject(s *huma.Schema, path string, accept spelling, value any) (any, error) {
	object, ok := value.(map[string]any)
	if !ok {
		return nil, notAnObject(path, value)
	}
	tidied := make(map[string]any, len(object))
	for _, name := range slices.Sorted(maps.Keys(object)) {
		field, at := s.Properties[name], join(path, cmp.Or(clip(name), `""`))
		if field == nil {
			if field, _ = s.AdditionalProperties.(*huma.Schema); field == nil {
				return nil, unknownField(at, name, s)
			}
		}
		if object[name] == nil {
			continue
		}
		var err error
		if tidied[name], err = r.tidy(field, at, cmp.Or(r.accepts[field], accept), object[name]); err != nil {
			return nil, err
		}
	}
	for _, name := range s.Required {
		if tidied[name] == nil && !s.Properties[name].ReadOnly {
			return nil, refusal.Required(join(path, name))
		}
	}
	return tidied, nil
}

func join(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}

func (r reader) tidyArray(s *huma.Schema, path string, accept spelling, value any) (any, error) {
	items, ok := value.([]any)
	if text, isText := value.(Text); isText {
		for item := range strings.SplitSeq(string(text), ",") {
			items, ok = append(items, Text(strings.TrimSpace(item))), true
		}
	}
	if !ok {
		return nil, refusal.Invalid(path, "refusal.notAList")
	}
	if accept == asWeekdays {
		items = spellOutWeekdays(items)
	}
	tidied := make([]any, len(items))
	for i, item := range items {
		var err error
		if tidied[i], err = r.tidy(s.Items, fmt.Sprintf("%s[%d]", path, i), accept, item); err != nil {
			return nil, err
		}
	}
	return tidied, nil
}

// spellOutWeekdays turns Monday into mon, and Mon-Fri into five days. What it cannot read is left, to be refused.
func spellOutWeekdays(items []any) []any {
	var spelt []any
	for _, item := range items {
		days, ok := typed.Weekdays(fmt.Sprint(item))
		if !ok {
			spelt = append(spelt, item)
		}
		for _, day := range days {
			// Ranges may overlap, and a week has room for seven.
			if len(days) == 1 || !slices.Contains(spelt, any(day)) {
				spelt = append(spelt, day)
			}
		}
	}
	return spelt
}

func tidyString(s *huma.Schema, path string, accept spelling, value any) (any, error) {
	text, ok := value.(string)
	switch v := value.(type) {
	case Text:
		text, ok = string(v), true
	case json.Number:
		text, ok = string(v), accept == asNumber
	}
	if !ok {
		return nil, refusal.Invalid(path, "refusal.notAString")
	}
	if strings.ContainsRune(text, 0) {
		return nil, refusal.Invalid(path, "refusal.holdsNul")
	}
	for _, allowed := range s.Enum {
		if word, _ := allowed.(string); strings.EqualFold(word, typed.Plain(text)) {
			return word, nil
		}
	}
	return text, nil
}

func tidyBool(path string, value any) (any, error) {
	text, _ := value.(Text)
	switch word := strings.ToLower(typed.Plain(string(text))); {
	case value == true, word == "true", word == "yes", word == "on":
		return true, nil
	case value == false, word == "false", word == "no", word == "off":
		return false, nil
	}
	return nil, refusal.Invalid(path, "refusal.notBoolean")
}

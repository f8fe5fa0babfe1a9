package input

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"github.com/danielgtaylor/huma/v2"

	"github.com/usher/usher/pkg/refusal"
)

// maxEcho bounds how much of a caller's text a message repeats.
const maxEcho = 64

func clip(text string) string {
	if runes := []rune(text); len(runes) > maxEcho {
		return string(runes[:maxEcho]) + "…"
	}
	return text
}

// Nearest is the known name that a misspelt one most likely meant, or "".
func Nearest(written string, known []string) string {
	plain := strings.NewReplacer("_", "", "-", "", " ", "")
	written = strings.ToLower(plain.Replace(clip(written)))
	best, least := "", max(2, len(written)/3)+1
	for _, name := range known {
		lower := strings.ToLower(name)
		distance := levenshtein.ComputeDistance(written, lower)
		if len(written) >= 4 && strings.Contains(lower, written) {
			distance = min(distance, 2)
		}
		// A name is often written without its unit, and misspelt as well.
		for _, unit := range []string{"seconds", "minutes", "days"} {
			distance = min(distance, 1+levenshtein.ComputeDistance(written, strings.TrimSuffix(lower, unit)))
		}
		if distance < least {
			best, least = name, distance
		}
	}
	return best
}

// runTogether explains a name and a value that YAML read as one word; nil if text is nothing of the kind.
func runTogether(path, text string) error {
	switch {
	case strings.Contains(text, "："):
		return refusal.Invalid(path, "setup.fullWidthColon", "written", strconv.Quote(clip(text)))
	case strings.Contains(text, ":") && !strings.Contains(text, ": "):
		return refusal.Invalid(path, "setup.spaceAfterColon", "written", strconv.Quote(clip(text)))
	}
	return nil
}

func notAnObject(path string, value any) error {
	// A text that starts with a digit is a time or the like, and no name.
	if text, _ := value.(Text); strings.IndexFunc(string(text), unicode.IsLetter) == 0 {
		if err := runTogether(path, string(text)); err != nil {
			return err
		}
	}
	return refusal.Invalid(path, "refusal.notAnObject")
}

func unknownField(path, name string, s *huma.Schema) error {
	if err := runTogether(path, name); err != nil {
		return err
	}
	known := slices.Sorted(maps.Keys(s.Properties))
	if meant := Nearest(name, known); meant != "" {
		return refusal.Invalid(path, "refusal.unknownFieldMeant", "meant", meant)
	}
	return refusal.Invalid(path, "refusal.unknownField", "known", cmp.Or(strings.Join(known, ", "), "-"))
}

// explain words the validator's finding from the bound that the field declares.
func (r reader) explain(err error) error {
	detail, ok := errors.AsType[*huma.ErrorDetail](err)
	if !ok {
		return err
	}
	path, s := cmp.Or(detail.Location, "body"), cmp.Or(r.schemaAt[detail.Location], &huma.Schema{})
	switch size := sizeOf(detail.Value); {
	case below(size, s.Minimum):
		return refusal.Invalid(path, "refusal.atLeast", "least", inFull(*s.Minimum))
	case above(size, s.Maximum):
		return refusal.Invalid(path, "refusal.atMost", "most", inFull(*s.Maximum))
	case below(size, s.MinLength):
		return refusal.Invalid(path, "refusal.atLeastCharacters", "count", *s.MinLength)
	case above(size, s.MaxLength):
		return refusal.Invalid(path, "refusal.atMostCharacters", "count", *s.MaxLength)
	case below(size, cmp.Or(s.MinItems, s.MinProperties)):
		return refusal.Invalid(path, "refusal.atLeastItems", "count", *cmp.Or(s.MinItems, s.MinProperties))
	case above(size, cmp.Or(s.MaxItems, s.MaxProperties)):
		return refusal.Invalid(path, "refusal.atMostItems", "count", *cmp.Or(s.MaxItems, s.MaxProperties))
	case len(s.Enum) > 0:
		return refusal.Invalid(path, "refusal.oneOf", "choices", listed(s.Enum))
	}
	return refusal.Invalid(path, "refusal.notValid")
}

// sizeOf is what a bound applies to: a number itself, or the length of a text, list or object.
func sizeOf(tidied any) float64 {
	switch v := tidied.(type) {
	case int64:
		return float64(v)
	case float64:
		return v
	case string:
		return float64(utf8.RuneCountInString(v))
	case []any:
		return float64(len(v))
	case map[string]any:
		return float64(len(v))
	}
	return 0
}

func below[T int | float64](size float64, bound *T) bool {
	return bound != nil && size < float64(*bound)
}
func above[T int | float64](size float64, bound *T) bool {
	return bound != nil && size > float64(*bound)
}

// inFull writes a number without an exponent.
func inFull(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

func listed(values []any) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = fmt.Sprint(value)
	}
	return strings.Join(words, ", ")
}

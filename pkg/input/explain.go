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
		return refusal.Invalid(path, "%q has a Chinese colon (：); write a plain colon and a space", "%q 中是中文冒号（：），请改用英文冒号加空格", clip(text))
	case strings.Contains(text, ":") && !strings.Contains(text, ": "):
		return refusal.Invalid(path, "%q needs a space after the colon that ends a name", "%q 中名称后的冒号需要加空格", clip(text))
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
	return refusal.Invalid(path, "must be an object", "必须是对象")
}

func unknownField(path, name string, s *huma.Schema) error {
	if err := runTogether(path, name); err != nil {
		return err
	}
	known := slices.Sorted(maps.Keys(s.Properties))
	if meant := Nearest(name, known); meant != "" {
		return refusal.Invalid(path, "is not a known field; did you mean %s?", "未知字段，是否想写 %s？", meant)
	}
	return refusal.Invalid(path, "is not a known field; those known here are: %s", "未知字段，可用的有：%s", cmp.Or(strings.Join(known, ", "), "-"))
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
		return refusal.Invalid(path, "must be at least %s", "不能小于 %s", inFull(*s.Minimum))
	case above(size, s.Maximum):
		return refusal.Invalid(path, "must be at most %s", "不能大于 %s", inFull(*s.Maximum))
	case below(size, s.MinLength):
		return refusal.Invalid(path, "needs at least %d characters", "至少需要 %d 个字符", *s.MinLength)
	case above(size, s.MaxLength):
		return refusal.Invalid(path, "may have at most %d characters", "最多 %d 个字符", *s.MaxLength)
	case below(size, cmp.Or(s.MinItems, s.MinProperties)):
		return refusal.Invalid(path, "needs at least %d items", "至少需要 %d 项", *cmp.Or(s.MinItems, s.MinProperties))
	case above(size, cmp.Or(s.MaxItems, s.MaxProperties)):
		return refusal.Invalid(path, "may have at most %d items", "最多 %d 项", *cmp.Or(s.MaxItems, s.MaxProperties))
	case len(s.Enum) > 0:
		return refusal.Invalid(path, "must be one of %s", "必须是 %s 之一", listed(s.Enum))
	}
	return refusal.Invalid(path, "is not valid", "无效")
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

package input

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode"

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

// wordings put the validator's messages in our words. Each is followed by the bound that was broken.
var wordings = []struct{ theirs, english, chinese string }{
	{"expected number >= ", "must be at least %s", "不能小于 %s"},
	{"expected number <= ", "must be at most %s", "不能大于 %s"},
	{"expected length >= ", "needs at least %s characters", "至少需要 %s 个字符"},
	{"expected length <= ", "may have at most %s characters", "最多 %s 个字符"},
	{"expected array length >= ", "needs at least %s items", "至少需要 %s 项"},
	{"expected array length <= ", "may have at most %s items", "最多 %s 项"},
	{"expected value to be one of ", "must be one of %s", "必须是 %s 之一"},
	{"", "%s", "无效（%s）"},
}

func explain(err error) error {
	detail, ok := errors.AsType[*huma.ErrorDetail](err)
	if !ok {
		return err
	}
	for _, w := range wordings {
		if bound, ok := strings.CutPrefix(detail.Message, w.theirs); ok {
			bound = strings.Replace(strings.Trim(bound, `"`), "9.007199254740991e+15", "9007199254740991", 1)
			return refusal.Invalid(cmp.Or(detail.Location, "body"), w.english, w.chinese, bound)
		}
	}
	return err
}

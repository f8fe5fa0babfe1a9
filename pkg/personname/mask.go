// Package personname masks a customer's name for a public display, and finds a name from a few typed letters.
// It is pure: it has no I/O and no clock.
package personname

import (
	"slices"
	"strings"
	"unicode"
)

const (
	// maxInitials keeps a long name, or a sentence typed in its place, short on a display.
	maxInitials = 3
	// maxStars keeps a mask from telling how long a long name is.
	maxStars = 2
)

// Mask leaves enough of a name for its owner to know it, and no more: 张三 is 张*, 王小明 is 王*明, and Maria Garcia
// is M*** G***. Digits and marks never show, so a phone number typed as a name gives "".
func Mask(name string) string {
	if whole := syllables(name); len(whole) > 0 {
		return maskSyllables(whole)
	}
	var initials []string
	for _, word := range strings.Fields(name) {
		if i := strings.IndexFunc(word, unicode.IsLetter); i >= 0 && len(initials) < maxInitials {
			initials = append(initials, firstLetter(word[i:])+"***")
		}
	}
	return strings.Join(initials, " ")
}

// syllables are the characters of a Chinese, Japanese or Korean name. Each says as much as a word's first half elsewhere.
func syllables(name string) []rune {
	return slices.DeleteFunc([]rune(name), func(r rune) bool {
		return !unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana)
	})
}

func maskSyllables(name []rune) string {
	switch n := len(name); n {
	case 1:
		return "*"
	case 2:
		return string(name[0]) + "*"
	default:
		return string(name[0]) + strings.Repeat("*", min(n-2, maxStars)) + string(name[n-1])
	}
}

// firstLetter has the accents and vowel signs that are written on it.
func firstLetter(word string) string {
	letters := []rune(word)
	end := 1
	for end < len(letters) && end < 3 && unicode.IsMark(letters[end]) {
		end++
	}
	return string(unicode.ToTitle(letters[0])) + string(letters[1:end])
}

package personname

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/usher/usher/pkg/typed"
)

// minPhoneDigits keeps a search for a ticket's number from finding half the hall by their phones.
const minPhoneDigits = 3

// Search is what a clerk has typed to find someone.
type Search struct{ words []string }

// SearchFor reads what was typed.
func SearchFor(written string) Search {
	var s Search
	if whole := simplify(written); isNumber(whole) {
		// A phone number is one thing, however it is spaced.
		s.words = []string{whole}
		return s
	}
	for _, word := range strings.Fields(typed.Plain(written)) {
		if word = simplify(word); word != "" {
			s.words = append(s.words, word)
		}
	}
	return s
}

// Finds reports whether each word is part of the name or the phone number, or is one of the ids.
// Letter case, accents, spaces and punctuation make no difference. A search without a letter or digit finds nobody.
func (s Search) Finds(name, phone string, ids ...string) bool {
	name, phone = simplify(name), simplify(phone)
	for _, word := range s.words {
		found := strings.Contains(name, word) || inPhone(word, phone)
		for _, id := range ids {
			found = found || simplify(id) == word
		}
		if !found {
			return false
		}
	}
	return len(s.words) > 0
}

// inPhone allows for one of the two having a country code, or the trunk 0, that the other lacks.
func inPhone(word, phone string) bool {
	const wholeNumber = 7
	local := strings.TrimLeft(phone, "0")
	if len(word) >= wholeNumber {
		word = strings.TrimLeft(word, "0")
	}
	return isNumber(word) && len(word) >= minPhoneDigits && (strings.Contains(phone, word) || len(local) >= wholeNumber && strings.HasSuffix(word, local))
}

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// unmarked spells the letters that Unicode does not take apart into a plain one and an accent, as people type them without their keys.
var unmarked = strings.NewReplacer("đ", "d", "ð", "d", "ħ", "h", "ı", "i", "ł", "l", "ø", "o", "ß", "ss", "æ", "ae", "œ", "oe", "þ", "th", "ς", "σ")

// simplify keeps the letters and digits, in lower case and without accents.
func simplify(text string) string {
	return unmarked.Replace(strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(typed.Plain(text))))
}

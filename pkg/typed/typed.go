// Package typed reads times, dates and weekdays as people type them. What can be read two ways is not read.
// It is pure: it has no I/O and no clock.
package typed

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Narrow turns the full-width letters, digits and marks of a Chinese or Japanese keyboard into the usual ones.
func Narrow(text string) string { return width.Fold.String(text) }

// Plain undoes what keyboards and pasting do to a short value: it has ASCII digits, dashes and single spaces,
// and no invisible marks or curly quotes.
func Plain(text string) string {
	return strings.Join(strings.Fields(strings.Map(plainRune, Narrow(text))), " ")
}

func plainRune(r rune) rune {
	switch {
	case r <= unicode.MaxASCII:
		return r
	case unicode.IsDigit(r):
		return asciiDigit(r)
	case r == '〜':
		return '~'
	case unicode.Is(unicode.Pd, r), r == '−':
		return '-'
	case unicode.In(r, unicode.Cf, unicode.Pi, unicode.Pf):
		return -1
	}
	return r
}

// asciiDigit relies on Unicode listing each script's digits in a row, from zero.
func asciiDigit(digit rune) rune {
	zero := digit
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (digit-zero)%10
}

// cutRange splits a plain text, in lower case, at the first of the marks that people put between the ends of a range.
func cutRange(text string) (first, last string, found bool) {
	for _, mark := range []string{"...", "..", "…", "~", " to ", " through ", " - ", "至", "到"} {
		if first, last, found = strings.Cut(text, mark); found {
			return strings.TrimSpace(first), strings.TrimSpace(last), true
		}
	}
	return text, "", false
}

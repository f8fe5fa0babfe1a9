package booking

import (
	"strings"
	"unicode"

	"github.com/usher/usher/pkg/typed"
)

const (
	// codeSymbols are Crockford's: none can be mistaken for another.
	codeSymbols = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	// CodeLength gives a million million codes.
	CodeLength = 8
)

// NewCode makes a code of random bytes.
func NewCode(random [CodeLength]byte) string {
	for i, b := range random {
		random[i] = codeSymbols[int(b)%len(codeSymbols)]
	}
	return string(random[:])
}

// ReadCode reads a code as people type it: in any case, with spaces or dashes, and with letters for the digits that they
// look like. It is "" for what cannot be a code.
func ReadCode(written string) string {
	code := strings.Map(func(r rune) rune {
		switch r = unicode.ToUpper(r); r {
		case ' ', '-':
			return -1
		case 'O':
			return '0'
		case 'I', 'L':
			return '1'
		}
		return r
	}, typed.Plain(written))
	if len(code) != CodeLength || strings.Trim(code, codeSymbols) != "" {
		return ""
	}
	return code
}

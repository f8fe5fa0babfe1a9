// Package words has everything that Usher says, in one catalogue file for each language. The server and the pages share them.
package words

import (
	"cmp"
	"embed"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
)

//go:embed catalogues/*.json
var files embed.FS

// Language is the tag of a catalogue, which is its file's name. The empty one stands for English.
type Language string

// The languages that settings, providers and stored records name. Any other is known only by its file.
const (
	English Language = "en"
	Chinese Language = "zh-CN"
)

// Languages lists the catalogues, English first.
func Languages() []Language { return slices.Clone(known()) }

var known = sync.OnceValue(func() []Language {
	// An embedded folder cannot fail to be read.
	entries, _ := fs.ReadDir(files, "catalogues")
	all := []Language{English}
	for _, entry := range entries {
		if l := Language(strings.TrimSuffix(entry.Name(), ".json")); l != English {
			all = append(all, l)
		}
	}
	return all
})

// Match picks the catalogue for an Accept-Language header, or for one tag. It gives "" if there is none for any that is named.
func Match(accepted string) Language { return MatchAmong(known(), accepted) }

// MatchAmong is Match for some of the languages.
func MatchAmong(offered []Language, accepted string) Language {
	// The pages send a catalogue's own tag, and most programs send nothing.
	if accepted == "" || slices.Contains(offered, Language(accepted)) {
		return Language(accepted)
	}
	wanted, _, err := language.ParseAcceptLanguage(accepted)
	if err != nil {
		wanted, _, _ = language.ParseAcceptLanguage(wellFormed(accepted))
	}
	for _, tag := range wanted {
		if l := closest(offered, tag); l != "" {
			return l
		}
	}
	return ""
}

// wellFormed cuts a tag such as Android's zh_CN_#Hans down to its language, and leaves out an entry that is still no good.
// The parser would give up on the whole header for either.
func wellFormed(accepted string) string {
	var kept []string
	for entry := range strings.SplitSeq(accepted, ",") {
		tag, weight, _ := strings.Cut(strings.TrimSpace(entry), ";")
		base, _, _ := strings.Cut(strings.ReplaceAll(tag, "_", "-"), "-")
		for _, try := range []string{entry, strings.TrimSuffix(base+";"+weight, ";")} {
			if _, _, err := language.ParseAcceptLanguage(try); err == nil {
				kept = append(kept, try)
				break
			}
		}
	}
	return strings.Join(kept, ",")
}

// closest looks only among the catalogues of the same language. Left to itself, the matcher takes Spanish for
// good enough for Basque, and English for better than Simplified Chinese in Taiwan.
func closest(offered []Language, wanted language.Tag) Language {
	base, _, _ := wanted.Raw()
	var kin []Language
	for _, l := range offered {
		if l.Base() == base.String() {
			kin = append(kin, l)
		}
	}
	if len(kin) < 2 {
		return cmp.Or(kin...)
	}
	var tags []language.Tag
	for _, l := range kin {
		tags = append(tags, l.tag())
	}
	_, i, _ := language.NewMatcher(tags).Match(wanted)
	return kin[i]
}

// Base is the language without its region: zh for zh-CN.
func (l Language) Base() string {
	base, _, _ := strings.Cut(string(l), "-")
	return base
}

func (l Language) tag() language.Tag { return language.Make(string(l)) }

// Pick finds a language's entry among some that people have keyed by tags of their own, such as pt-BR for pt.
func Pick[T any](byTag map[string]T, l Language) (entry T, found bool) {
	if entry, found = byTag[string(l)]; found || len(byTag) == 0 || l == "" {
		return entry, found
	}
	for _, tag := range slices.Sorted(maps.Keys(byTag)) {
		if Match(tag) == l {
			return byTag[tag], true
		}
	}
	return entry, false
}

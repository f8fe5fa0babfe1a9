package web

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/usher/usher/pkg/words"
)

// screen is a page. Its name is that of its bundles, and of its folder in static.
type screen struct {
	name  string
	staff bool
}

var screens = map[string]screen{
	"/":        {name: "start", staff: true},
	"/display": {name: "display"},
	"/kiosk":   {name: "kiosk"},
	"/desk":    {name: "desk", staff: true},
	"/phone":   {name: "phone"},
	"/office":  {name: "office", staff: true},
	"/sign-in": {name: "sign-in", staff: true},
}

// folder is where, under words, a page finds its other languages.
func (s screen) folder() string {
	if s.staff {
		return "staff"
	}
	return "hall"
}

func (s screen) languages() []words.Language {
	return slices.DeleteFunc(words.Languages(), func(l words.Language) bool { return s.staff && !l.SpeaksToStaff() })
}

// languageFor is the language that a page comes in. Its script may then change to the branch's, or to an earlier choice.
func (s screen) languageFor(r *http.Request) words.Language {
	offered := s.languages()
	for _, asked := range []string{r.URL.Query().Get("lang"), r.Header.Get("Accept-Language")} {
		if l := words.MatchAmong(offered, asked); l != "" {
			return l
		}
	}
	return words.English
}

// shipped is what lib/catalogue.js reads from the page. With its texts inside it, a page needs no request more to start.
type shipped struct {
	Language words.Language             `json:"language"`
	Texts    map[string]json.RawMessage `json:"texts"`
	All      []words.Language           `json:"all"`
	Offered  []words.Language           `json:"offered"`
	Folder   string                     `json:"folder"`
	Version  string                     `json:"version"`
}

// wordsVersion is in the address of every catalogue, and changes with any of them.
var wordsVersion = sync.OnceValue(func() string {
	sum := sha256.New()
	for _, l := range words.Languages() {
		sum.Write(l.File())
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil))
})

func (s *site) page(page screen, l words.Language) *file {
	return s.once(page.name+" "+string(l), func() *file {
		// Marshal escapes <, so no text can end the element that holds it. It cannot fail on what was read as JSON.
		inside, _ := json.Marshal(shipped{l, l.ForPages(page.staff), words.Languages(), page.languages(), page.folder(), wordsVersion()})
		say := func(text words.Text) string { return html.EscapeString(text.In(l)) }
		fill := strings.NewReplacer(
			"{icon}", s.addressOf("icon.svg"), "{sheet}", s.addressOf(page.name+".css"), "{script}", s.addressOf(page.name+".js"), "{retry}", retry,
			"{words}", string(inside), "{lang}", string(l), "{dir}", say(words.Say("language.direction")),
			"{retrying}", say(words.Say("page.retrying")), "{noscript}", say(words.Say("page.needsScript")),
		)
		return newFile("text/html; charset=utf-8", []byte(fill.Replace(shell)))
	})
}

// catalogue finds an asset such as words/hall/es.json, or nil.
func (s *site) catalogue(name string) *file {
	for _, page := range []screen{{}, {staff: true}} {
		for _, l := range words.Languages() {
			if name == fmt.Sprintf("words/%s/%s.json", page.folder(), l) {
				return s.once(name, func() *file {
					texts, _ := json.Marshal(l.ForPages(page.staff))
					return newFile("application/json", texts)
				})
			}
		}
	}
	return nil
}

// once builds a file when it is first asked for, so that a start builds none for a language that nobody asks for.
func (s *site) once(name string, build func() *file) *file {
	built, _ := s.worded.LoadOrStore(name, sync.OnceValue(build))
	return built.(func() *file)()
}

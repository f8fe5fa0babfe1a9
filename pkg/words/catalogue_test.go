package words_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/words"
)

// catalogue has each text's plural forms. A text without any has only "other".
type catalogue map[string]map[string]string

func read(t *testing.T, file []byte) catalogue {
	t.Helper()
	var written map[string]json.RawMessage
	if err := json.Unmarshal(file, &written); err != nil {
		t.Fatal(err)
	}
	c := catalogue{}
	for id, raw := range written {
		var text string
		var forms map[string]string
		if json.Unmarshal(raw, &text) == nil {
			forms = map[string]string{"other": text}
		} else if err := json.Unmarshal(raw, &forms); err != nil {
			t.Fatalf("%s: %v", id, err)
		}
		c[id] = forms
	}
	return c
}

var placeholder = regexp.MustCompile(`\{([^{}]*)\}`)

func placeholders(text string) []string {
	var names []string
	for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func faultsOf(c, english catalogue) (faults []string) {
	forStaff := func(id string) bool { return slices.Contains(words.ForStaff, words.Section(id)) }
	speaksToStaff := slices.ContainsFunc(slices.Collect(maps.Keys(c)), forStaff)
	for id := range english {
		if !forStaff(id) && !slices.Contains(words.ForCustomers, words.Section(id)) {
			faults = append(faults, id+" is in no known section")
		}
		if c[id] == nil && (speaksToStaff || !forStaff(id)) {
			faults = append(faults, id+" is missing")
		}
	}
	for id, forms := range c {
		if english[id] == nil {
			faults = append(faults, id+" is not in English")
			continue
		}
		faults = append(faults, faultsOfText(id, forms, placeholders(english[id]["other"]))...)
	}
	slices.Sort(faults)
	return faults
}

func faultsOfText(id string, forms map[string]string, want []string) (faults []string) {
	if forms["other"] == "" || len(forms) > 1 && !slices.Contains(want, "count") {
		faults = append(faults, id+" needs a text; plural forms need {count} and the form other")
	}
	for form, text := range forms {
		got := placeholders(text)
		// "One person" need not give the number.
		if form != "other" && !slices.Contains(got, "count") {
			got = placeholders(text + "{count}")
		}
		if !slices.Contains([]string{"zero", "one", "two", "few", "many", "other"}, form) {
			faults = append(faults, fmt.Sprintf("%s has the unknown form %s", id, form))
		} else if !slices.Equal(got, want) {
			faults = append(faults, fmt.Sprintf("%s has %v for %v", id, got, want))
		}
	}
	return faults
}

func TestEveryCatalogueIsWholeAndKeepsThePlaceholders(t *testing.T) {
	english := read(t, words.English.File())
	for _, l := range words.Languages() {
		c := read(t, l.File())
		for _, fault := range faultsOf(c, english) {
			t.Errorf("%s: %s", l, fault)
		}
		for id, forms := range c {
			if len(forms) == 1 && l.Template(id, 0) != forms["other"] {
				t.Errorf("%s: the server does not find %s; write its colon straight after it, and the id once", l, id)
			}
		}
		if direction := c["language.direction"]["other"]; direction != "ltr" && direction != "rtl" {
			t.Errorf("%s runs %q", l, direction)
		}
		if words.Match(strings.ToUpper(string(l))) != l {
			t.Errorf("%s is not named by a language tag", l)
		}
	}
	if !words.Chinese.SpeaksToStaff() || words.Language("es").SpeaksToStaff() {
		t.Error("the staff's languages are told wrongly")
	}
}

func TestTheCheckFindsEachKindOfFault(t *testing.T) {
	english := read(t, []byte(`{"hall.a": "A", "hall.b": "B {x}", "hall.c": "{count} C", "desk.a": "A", "desk.b": "B", "odd.a": "A"}`))
	faulty := read(t, []byte(`{"hall.b": "B {y}", "hall.c": {"single": "C", "other": "{count} C"}, "hall.d": "D", "desk.a": "", "odd.a": "A"}`))
	want := []string{
		"desk.a needs a text; plural forms need {count} and the form other", "desk.b is missing", "hall.a is missing", "hall.b has [y] for [x]",
		"hall.c has the unknown form single", "hall.d is not in English", "odd.a is in no known section",
	}
	if got := faultsOf(faulty, english); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestEveryStatusAndEventHasItsWord(t *testing.T) {
	var ids []string
	for _, status := range queue.Status("").Values() {
		ids = append(ids, status.Word().ID)
	}
	for _, status := range queue.WindowStatus("").Values() {
		ids = append(ids, "status."+string(status))
	}
	for _, event := range queue.EventType("").Values() {
		ids = append(ids, "staff.event."+string(event))
	}
	for _, id := range ids {
		if words.English.Template(id, 0) == "" {
			t.Errorf("%s is missing", id)
		}
	}
}

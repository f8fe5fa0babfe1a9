package papers

import (
	"reflect"
	"strings"
	"testing"

	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/words"
)

func wantRefusal(t *testing.T, err error, name, field string) {
	t.Helper()
	if got := refusal.As(err); got == nil || got.Name != name || got.Field != field {
		t.Errorf("got %+v, want %s in %q", got, name, field)
	}
}

func TestAChecklistNamesWhatIsMissing(t *testing.T) {
	c := &Checklist{Version: 3, Items: []Item{{ID: "id", Text: "ID card"}, {ID: "bill", Text: "A recent bill"}, {ID: "adult", Text: "Over 18"}}}
	if err := c.Confirm([]string{" ID", "gone"}, 0); err == nil || err.Error() != "checklist: not confirmed: A recent bill (bill), Over 18 (adult)" {
		t.Errorf("got %v", err)
	}
	all := []string{"adult", "bill", "id"}
	wantRefusal(t, c.Confirm(all, 2), "CHECKLIST_CHANGED", "checklistVersion")
	if err := c.Confirm(all, 3); err != nil {
		t.Error(err)
	}
}

func TestBadDescriptionsAreNamed(t *testing.T) {
	wantRefusal(t, (&Checklist{Items: []Item{{ID: "a", Text: "x"}, {ID: "A", Text: "y"}}}).Validate("c"), "INVALID_INPUT", "c.items[1].id")
	wantRefusal(t, (&Checklist{Items: []Item{{ID: "a", Text: " "}}}).Validate("c"), "INVALID_INPUT", "c.items[0].text")
	for at, field := range map[string]Field{
		"id":         {ID: "a b", Label: "x"},
		"options":    {ID: "a", Label: "x", Type: "choice"},
		"options[1]": {ID: "a", Label: "x", Options: []string{"p", " p"}},
		"minimum":    {ID: "a", Label: "x", Minimum: new(1.0)},
		"maximum":    {ID: "a", Label: "x", Type: "number", Minimum: new(2.0), Maximum: new(1.0)},
	} {
		wantRefusal(t, (&Form{Fields: []Field{field}}).Validate("f"), "INVALID_INPUT", "f.fields[0]."+at)
	}
}

func TestValuesAreCheckedAgainstTheForm(t *testing.T) {
	form := &Form{Fields: []Field{
		{ID: "name", Label: "Name", Required: true, MaxLength: 4}, {ID: "age", Label: "Age", Type: "number", Minimum: new(0.0), Maximum: new(130.0)},
		{ID: "born", Label: "Born", Type: "date"}, {ID: "phone", Label: "Phone", Type: "phone"},
		{ID: "plan", Label: "Plan", Options: []string{"1", "2"}}, {ID: "paper", Label: "Paper bills", Type: "boolean", Required: true},
	}}
	if err := form.Validate("form"); err != nil {
		t.Fatal(err)
	}
	answers, err := form.HandIn("v", map[string]any{"name": " 欧阳明月 ", "age": "42", "born": "", "phone": "+1 (604) 555-0100", "plan": 2.0, "paper": false})
	want := map[string]any{"name": "欧阳明月", "age": 42.0, "phone": "+1 (604) 555-0100", "plan": "2", "paper": false}
	if err != nil || !reflect.DeepEqual(Values(answers), want) {
		t.Fatalf("got %v, %v", answers, err)
	}
	for id, values := range map[string][]any{
		"name": {"secret", "a\x00", []any{"a"}, 1e18}, "age": {"secret", "NaN", "Inf", -1.0, 131.0}, "born": {"2026-02-30"},
		"phone": {"secret", "12"}, "plan": {"secret"}, "paper": {"secret"},
	} {
		for _, value := range values {
			_, err := form.Read("v", map[string]any{id: value})
			if wantRefusal(t, err, "INVALID_INPUT", "v."+id); err != nil && strings.Contains(err.Error(), "secret") {
				t.Errorf("%v repeats the value", err)
			}
		}
	}
	if _, err = form.Read("v", map[string]any{"nickname": "x"}); err == nil || refusal.As(err).Text.In(words.Chinese) != `v：表单中没有字段 "nickname"` {
		t.Errorf("an unknown field: %v", err)
	}
	_, err = form.HandIn("v", map[string]any{"name": " "})
	wantRefusal(t, err, "FORM_INCOMPLETE", "v")
	if err := form.Recheck("v", append(answers, Answer{ID: "dropped", Value: "x"})); err != nil {
		t.Errorf("a field that has left the form: %v", err)
	}
}

func TestACaseIsNeverOverwrittenUnawares(t *testing.T) {
	var c Case
	note := func(version int64) Edit { return Edit{Entry: Entry{Note: "n"}, Version: version} }
	wantRefusal(t, c.Apply(Edit{Entry: Entry{Note: "n"}, ByCustomer: true}), "FORBIDDEN", "")
	wantRefusal(t, c.Apply(Edit{}), "INVALID_INPUT", "note")
	if err := c.Apply(note(0)); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, c.Apply(note(0)), "CASE_CHANGED", "version")
	wantRefusal(t, c.Apply(Edit{Entry: Entry{Note: "n"}, Version: 1, Restart: true}), "CASE_OPEN", "restart")
	fill := func(byCustomer bool) int {
		for c.Apply(Edit{Entry: Entry{Note: "n"}, Version: c.Version, ByCustomer: byCustomer}) == nil && len(c.Entries) <= maxEntries {
			continue
		}
		return len(c.Entries)
	}
	if customer, staff := fill(true), fill(false); customer != maxEntries/2 || staff != maxEntries {
		t.Fatalf("a customer filled %d entries and staff %d", customer, staff)
	}
	for _, e := range []Edit{{Entry: Entry{Status: Closed}}, {Entry: Entry{Note: "anew"}, Restart: true}} {
		e.Version = c.Version
		if err := c.Apply(e); err != nil {
			t.Fatal(err)
		}
	}
	if len(c.Entries) != 1 || c.Status != Open || c.Version != maxEntries+2 {
		t.Errorf("after a restart: %+v", c)
	}
}

package api_test

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/usher/usher/pkg/api"
	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/report"
	"github.com/usher/usher/pkg/wire"
)

func publishedSchemas(t *testing.T) halltest.Value {
	document, err := api.Document()
	check(t, err)
	parsed := halltest.Value{T: t}
	check(t, json.Unmarshal(document, &parsed.Raw))
	return parsed.At("components.schemas")
}

func TestAnswersMayGainFieldsAndRequestsMayNot(t *testing.T) {
	publishedSchemas(t).Has(M{
		"Ticket.additionalProperties": nil, "Estimate.additionalProperties": nil, "QueueService.additionalProperties": nil,
		"Refusal.additionalProperties": nil, "FrameEvent.additionalProperties": nil, "Notice.additionalProperties": nil,
		"Take.additionalProperties": false, "SocketMessage.additionalProperties": false,
	})
}

// The code goes by tags alone. A name only serves here, to find a tag that was forgotten.
func TestEveryTimeAndDayIsMarked(t *testing.T) {
	schemas := publishedSchemas(t)
	formats := map[string]*regexp.Regexp{"date-time": regexp.MustCompile(`(^time|Time|Until|resumesAt|^timestamp)$`), "date": regexp.MustCompile(`^(day|date)$`)}
	for name := range schemas.Raw.(M) {
		properties, _ := schemas.At(name + ".properties").Raw.(M)
		for field := range properties {
			for format, pattern := range formats {
				if pattern.MatchString(field) {
					schemas.Has(M{name + ".properties." + field + ".format": format})
				}
			}
		}
	}
}

func pointedAt(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func TestEveryIDMayBeSentAsANumberOrAString(t *testing.T) {
	var visit func(reflect.Type)
	visit = func(of reflect.Type) {
		for of.Kind() == reflect.Pointer || of.Kind() == reflect.Slice {
			of = of.Elem()
		}
		if of.Kind() != reflect.Struct {
			return
		}
		for field := range of.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			want := map[reflect.Kind]string{reflect.String: "number", reflect.Int64: "string"}[pointedAt(field.Type).Kind()]
			if (strings.HasSuffix(name, "Id") || name == "windowNo") && field.Tag.Get("accept") != want {
				t.Errorf("%s.%s lacks the tag accept:%q", of, field.Name, want)
			}
			visit(field.Type)
		}
	}
	for _, op := range api.Operations() {
		visit(op.In)
	}
	visit(reflect.TypeFor[wire.SocketMessage]())
}

// These fields are plain strings in the Go client, and so list their values in a tag.
func TestStatusesListedInTagsAreThoseOfTheCode(t *testing.T) {
	var ticketStatuses, callStatuses, outcomes []string
	for _, status := range queue.Status("").Values() {
		ticketStatuses = append(ticketStatuses, string(status))
		for _, step := range queue.EventType("").Values() {
			call := report.CallsOf([]*queue.Event{{Type: step, Status: status, Call: &queue.Call{}}})[0]
			callStatuses, outcomes = append(callStatuses, call.Status), append(outcomes, call.Outcome)
		}
	}
	for _, c := range []struct {
		of    any
		field string
		want  []string
	}{{wire.TicketQuery{}, "Status", ticketStatuses}, {wire.CallRecord{}, "Status", callStatuses}, {wire.CallRecord{}, "Outcome", outcomes}} {
		field, _ := reflect.TypeOf(c.of).FieldByName(c.field)
		got, want := slices.Sorted(strings.SplitSeq(field.Tag.Get("enum"), ",")), slices.Compact(slices.Sorted(slices.Values(c.want)))
		if want = slices.DeleteFunc(want, func(value string) bool { return value == "" }); !slices.Equal(got, want) {
			t.Errorf("%T.%s lists %v; want %v", c.of, c.field, got, want)
		}
	}
}

func TestAWebhookCanAskForEveryListedEvent(t *testing.T) {
	t.Parallel()
	b := halltest.Start(t).NewBranch(nil)
	for _, event := range publishedSchemas(t).List("WebhookEvent.enum") {
		// The hall has no channels, so it dials nothing.
		hook := M{"url": "https://crm.invalid", "secret": "whsec_" + strings.Repeat("TestOnly", 4), "events": []any{event.Raw}}
		b.Do("PUT", fmt.Sprintf("/api/queue/branches/%d/webhooks/crm", b.ID), hook).OK().Has(M{"events.0": event.Raw})
	}
}

func TestTheManualGivesEachRulesDefault(t *testing.T) {
	page, err := os.ReadFile("../../docs/rules.md")
	check(t, err)
	rules := publishedSchemas(t).At("QueueRuleSettings.properties")
	for name := range rules.Raw.(M) {
		want := strings.Trim(rules.At(name+".x-default").String(), `"`)
		if want == "0" || want == "null" {
			want = "none"
		}
		row := regexp.MustCompile("(?m)^\\|[^|]*`" + name + "`[^|]*\\| `?" + want + "\\b")
		if !row.Match(page) {
			t.Errorf("the table in docs/rules.md does not give %s as the default of %s", want, name)
		}
	}
}

func TestEveryTypeWithAListOfValuesPublishesIt(t *testing.T) {
	published := fmt.Sprint(publishedSchemas(t).Raw)
	var visit func(reflect.Type)
	visit = func(of reflect.Type) {
		for slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map}, of.Kind()) {
			of = of.Elem()
		}
		if values := reflect.Zero(of).MethodByName("Values"); values.IsValid() {
			if list := fmt.Sprint("enum:", values.Call(nil)[0]); !strings.Contains(published, list) {
				t.Errorf("the document lacks %s of %s", list, of)
			}
		}
		if of.Kind() != reflect.Struct {
			return
		}
		for field := range of.Fields() {
			if field.IsExported() && field.Tag.Get("json") != "-" && field.Tag.Get("enum") == "" {
				visit(field.Type)
			}
		}
	}
	for _, op := range api.Operations() {
		visit(op.In)
		visit(op.Out)
	}
}

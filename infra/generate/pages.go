package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/usher/usher/pkg/queue"
)

const pagesHeader = "// Generated from /openapi.json by `make generate`. Do not edit.\n"

// pageNames has the schemas that the pages know by another name. Their types are global, and a browser has its own
// Event, Record, Report and Window.
var pageNames = map[string]string{
	"Event": "FrameData", "Record": "HistoryRecord", "Report": "ReportPage", "Window": "BoardWindow", "Refusal": "RefusalBody",
	"WindowTicket": "HeldTicket", "RecentCall": "Call", "QueueService": "Service",
	"PapersChecklist": "Checklist", "PapersField": "FormField",
}

func pageName(name string) string { return cmp.Or(pageNames[name], name) }

// pageTypes is wire.d.ts: a global type for each schema.
func pageTypes(schemas map[string]*schema) []byte {
	text := []byte(pagesHeader)
	for _, name := range slices.Sorted(maps.Keys(schemas)) {
		s := schemas[name]
		if s.Properties == nil {
			text = fmt.Appendf(text, "\ntype %s = %s;\n", pageName(name), typeScript(s))
			continue
		}
		text = fmt.Appendf(text, "\ninterface %s {\n", pageName(name))
		for _, field := range slices.Sorted(maps.Keys(s.Properties)) {
			if about := s.Properties[field].Description; about != "" {
				text = fmt.Appendf(text, "  /** %s */\n", about)
			}
			mark := "?"
			if slices.Contains(s.Required, field) {
				mark = ""
			}
			text = fmt.Appendf(text, "  %s%s: %s;\n", field, mark, typeScript(s.Properties[field]))
		}
		text = append(text, "}\n"...)
	}
	return text
}

func typeScript(s *schema) string {
	var choices []string
	for _, value := range s.Enum {
		choices = append(choices, "'"+value+"'")
	}
	for _, choice := range slices.Concat(s.AnyOf, s.OneOf) {
		choices = append(choices, typeScript(choice))
	}
	types, _ := s.Type.([]any)
	for _, one := range types {
		choices = append(choices, typeScript(&schema{Type: one}))
	}
	switch {
	case s.Ref != "":
		return pageName(s.refName())
	case choices != nil:
		return strings.Join(choices, " | ")
	case s.Type == "array" && len(s.Items.Enum) > 1:
		return "(" + typeScript(s.Items) + ")[]"
	case s.Type == "array":
		return typeScript(s.Items) + "[]"
	case s.Type == "object":
		var values schema
		_ = json.Unmarshal(s.AdditionalProperties, &values) // It is a boolean or absent where the values have no schema.
		return "Record<string, " + typeScript(&values) + ">"
	case s.Type == "integer":
		return "number"
	case s.Type == nil:
		return "unknown"
	}
	return fmt.Sprint(s.Type)
}

// pageDefaults is defaults.js: for each schema that has any, what applies where a setting is left out.
func pageDefaults(schemas map[string]*schema) ([]byte, error) {
	defaults := map[string]map[string]any{}
	for name, s := range schemas {
		for field, property := range s.Properties {
			// PutBranch repeats the settings of Branch.
			if property.Default == nil || name == "PutBranch" {
				continue
			}
			if defaults[pageName(name)] == nil {
				defaults[pageName(name)] = map[string]any{}
			}
			defaults[pageName(name)][field] = property.Default
		}
	}
	encoded, err := json.MarshalIndent(defaults, "", "  ")
	events, eventsErr := json.MarshalIndent(queue.EventType("").Values(), "", "  ")
	return fmt.Appendf(nil, "%s\n/** What applies where a setting is left out. */\nexport const defaults = %s;\n\nexport const eventTypes = %s;\n",
		pagesHeader, encoded, events), errors.Join(err, eventsErr)
}

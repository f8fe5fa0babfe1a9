package main

import (
	"encoding/json"
	"path"

	"github.com/usher/usher/pkg/api"
)

// schema is as much of a JSON Schema as the pages and the docs need.
type schema struct {
	Ref string `json:"$ref"`
	// Type is a name, or a list of them.
	Type                 any
	Description          string
	Enum                 []string
	Items                *schema
	Properties           map[string]*schema
	Required             []string
	AdditionalProperties json.RawMessage
	AnyOf, OneOf         []*schema
	Default              any `json:"x-default"`
}

func (s *schema) refName() string { return path.Base(s.Ref) }

// publishedSchemas reads them from the document as it is served, so that what is generated cannot differ from it.
func publishedSchemas() (map[string]*schema, error) {
	text, err := api.Document()
	if err != nil {
		return nil, err
	}
	var document struct {
		Components struct{ Schemas map[string]*schema }
	}
	err = json.Unmarshal(text, &document)
	return document.Components.Schemas, err
}

// Package input turns what callers send into typed requests, or into a refusal that names the field.
package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"

	"github.com/usher/usher/pkg/refusal"
)

// MaxDepth is how deeply a body may nest.
const MaxDepth = 32

// Text is a value from a query or a YAML file, whose type only its field can tell.
type Text string

// Parse reads a JSON object. An empty body is an empty object.
func Parse(body []byte) (map[string]any, error) {
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF")))
	switch {
	case len(body) == 0:
		return map[string]any{}, nil
	case !utf8.Valid(body):
		return nil, refusal.Invalid("body", "refusal.notUtf8")
	case depth(body) > MaxDepth:
		return nil, refusal.Invalid("body", "refusal.tooDeep", "count", MaxDepth)
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		at := int64(len(body))
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at = syntax.Offset
		}
		return nil, refusal.Invalid("body", "refusal.badJson", "at", at, "why", err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, refusal.Invalid("body", "refusal.trailingJson")
	}
	object, ok := value.(map[string]any)
	if !ok {
		return nil, refusal.Invalid("body", "refusal.notAJsonObject")
	}
	return object, nil
}

func depth(body []byte) int {
	deepest, level, quoted := 0, 0, false
	for i := 0; i < len(body); i++ {
		switch c := body[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			level++
			deepest = max(deepest, level)
		case c == '}' || c == ']':
			level--
		}
	}
	return deepest
}

// Doubter is a request that wants to hear of values that were read one way and may have been meant another.
type Doubter interface {
	Doubt(refusal.Warning)
}

// reader reads one document.
type reader struct {
	*form
	// doubter is nil unless the request wants warnings.
	doubter Doubter
	// schemaAt has the schema of each value read, by its path, to explain what the validator finds there.
	schemaAt map[string]*huma.Schema
}

// Decode checks a document against the struct that into points to, and fills it.
// It returns the document in one canonical form, the same however the caller spelt it.
func Decode(document map[string]any, into any) (canonical []byte, err error) {
	r := reader{form: formOf(reflect.TypeOf(into).Elem()), schemaAt: map[string]*huma.Schema{}}
	r.doubter, _ = into.(Doubter)
	tidied, err := r.tidy(r.schema, "", "", document)
	if err != nil {
		return nil, err
	}
	var result huma.ValidateResult
	huma.Validate(r.registry, r.schema, huma.NewPathBuffer(nil, 0), huma.ModeWriteToServer, tidied, &result)
	if len(result.Errors) > 0 {
		return nil, r.explain(result.Errors[0])
	}
	if canonical, err = json.Marshal(tidied); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(canonical, into); err != nil {
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, refusal.Invalid(mismatch.Field, "refusal.outOfRange")
		}
		return nil, err
	}
	return canonical, nil
}

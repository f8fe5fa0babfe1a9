// Package input turns what callers send into typed requests, or into a refusal that names the field.
package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
	"sync"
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
		return nil, refusal.Invalid("body", "is not UTF-8", "不是 UTF-8 编码")
	case depth(body) > MaxDepth:
		return nil, refusal.Invalid("body", "nests deeper than %d levels", "嵌套超过 %d 层", MaxDepth)
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		at := int64(len(body))
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at = syntax.Offset
		}
		return nil, refusal.Invalid("body", "is not valid JSON at byte %d: %v", "在第 %d 字节处不是有效的 JSON：%v", at, err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, refusal.Invalid("body", "is not valid JSON: something follows the object", "不是有效的 JSON：对象之后还有内容")
	}
	object, ok := value.(map[string]any)
	if !ok {
		return nil, refusal.Invalid("body", "must be a JSON object", "必须是 JSON 对象")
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

// form is a type's schema. Each has its own registry, built on first use, so that a function pays only for its own.
type form struct {
	registry huma.Registry
	schema   *huma.Schema
	// doubter is set for one Decode, if its request wants warnings.
	doubter Doubter
}

// Doubter is a request that wants to hear of values that were read one way and may have been meant another.
type Doubter interface {
	Doubt(refusal.Warning)
}

var forms sync.Map

func formOf(t reflect.Type) form {
	if known, ok := forms.Load(t); ok {
		return known.(form)
	}
	registry := NewRegistry()
	f := form{registry: registry, schema: registry.Schema(t, false, "")}
	forms.Store(t, f)
	return f
}

// NewRegistry makes a schema registry that tells the types of different packages apart.
func NewRegistry() huma.Registry {
	return huma.NewMapRegistry("#/components/schemas/", func(t reflect.Type, hint string) string {
		for t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		name, from := huma.DefaultSchemaNamer(t, hint), t.PkgPath()[strings.LastIndex(t.PkgPath(), "/")+1:]
		if from == "" || from == "wire" {
			return name
		}
		return strings.ToUpper(from[:1]) + from[1:] + name
	})
}

// Decode checks a document against the struct that into points to, and fills it.
// It returns the document in one canonical form, the same however the caller spelt it.
func Decode(document map[string]any, into any) (canonical []byte, err error) {
	f := formOf(reflect.TypeOf(into).Elem())
	f.doubter, _ = into.(Doubter)
	tidied, err := f.tidy(f.schema, "", "", document)
	if err != nil {
		return nil, err
	}
	var result huma.ValidateResult
	huma.Validate(f.registry, f.schema, huma.NewPathBuffer(nil, 0), huma.ModeWriteToServer, tidied, &result)
	if len(result.Errors) > 0 {
		return nil, explain(result.Errors[0])
	}
	if canonical, err = json.Marshal(tidied); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(canonical, into); err != nil {
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, refusal.Invalid(mismatch.Field, "is out of range", "超出范围")
		}
		return nil, err
	}
	return canonical, nil
}

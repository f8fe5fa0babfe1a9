package input

import (
	"iter"
	"reflect"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
)

// spelling is the value of a field's accept tag: another way in which callers may write it.
// On a list or a map it holds for each item.
type spelling string

const (
	// asString lets a number come in a string, as ids do from languages whose numbers are too small for them.
	asString spelling = "string"
	// asNumber lets a string come as a number, as a userId of digits may.
	asNumber spelling = "number"
	// asWeekdays lets a list of days hold such as Monday and Mon-Fri.
	asWeekdays spelling = "weekdays"
)

// form is what a request's type declares. Each has its own registry, built on first use, so that a function pays
// only for its own.
type form struct {
	registry huma.Registry
	schema   *huma.Schema
	accepts  map[*huma.Schema]spelling
}

var forms sync.Map

func formOf(t reflect.Type) *form {
	if known, ok := forms.Load(t); ok {
		return known.(*form)
	}
	f := &form{registry: NewRegistry(), accepts: map[*huma.Schema]spelling{}}
	f.schema = f.registry.Schema(t, false, "")
	for name, object := range f.registry.Map() {
		for field, s := range Properties(f.registry.TypeFromRef(RefPrefix+name), object) {
			f.accepts[s] = spelling(field.Tag.Get("accept"))
			// The format says how a day is best written. The hall reads other ways too, so the validator must not refuse them.
			s.Format = ""
		}
	}
	forms.Store(t, f)
	return f
}

// RefPrefix is what a reference to a registry's schema has before its name.
const RefPrefix = "#/components/schemas/"

// NewRegistry makes a schema registry that tells the types of different packages apart.
func NewRegistry() huma.Registry {
	return huma.NewMapRegistry(RefPrefix, func(t reflect.Type, hint string) string {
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

// Properties pairs the fields of a struct with their schemas in the struct's own.
func Properties(t reflect.Type, object *huma.Schema) iter.Seq2[reflect.StructField, *huma.Schema] {
	return func(yield func(reflect.StructField, *huma.Schema) bool) {
		for _, field := range reflect.VisibleFields(t) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if s := object.Properties[name]; s != nil && !yield(field, s) {
				return
			}
		}
	}
}

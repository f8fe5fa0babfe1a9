package api

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/usher/usher/pkg/booking"
	"github.com/usher/usher/pkg/input"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/wire"
)

// schemas are the document's named schemas. Huma makes each from a struct's tags, and refine adds what only the
// fields' types can tell.
type schemas struct {
	huma.Registry
	refined map[*huma.Schema]bool
	// lists has the name of the schema that lists a type's values.
	lists map[reflect.Type]string
}

func newSchemas() *schemas {
	s := &schemas{Registry: input.NewRegistry(), refined: map[*huma.Schema]bool{}, lists: map[reflect.Type]string{}}
	addList(s, "TicketStatus", "A ticket's state.", queue.Status("").Values())
	addList(s, "WindowStatus", "A window's state.", queue.WindowStatus("").Values())
	addList(s, "BookingStatus", "A booking's state.", booking.Status("").Values())
	addList(s, "Misfit", "Why a booking no longer fits the settings.", booking.Misfit("").Values())
	addList(s, "EventType", "A step in a ticket's history, or a change of a window or branch.", queue.EventType("").Values())
	addList(s, "Role", "What a caller is. No key has the role holder, anonymous or timer.", queue.Role("").Values())

	s.Map()["WebhookEvent"] = oneOfWords("What a webhook asks for: all notices, all hall events, or one type.", queue.WebhookEvents())
	return s
}

func addList[T ~string](s *schemas, name, about string, values []T) {
	s.lists[reflect.TypeFor[T]()], s.Map()[name] = name, oneOfWords(about, values)
}

func oneOfWords[T ~string](about string, values []T) *huma.Schema {
	list := &huma.Schema{Type: huma.TypeString, Description: about}
	for _, value := range values {
		list.Enum = append(list.Enum, string(value))
	}
	return list
}

// request refers to the schema of something that callers send.
func (s *schemas) request(t reflect.Type) *huma.Schema {
	ref := s.Schema(t, true, "")
	s.visit(ref, func(*huma.Schema) {})
	return ref
}

// answer refers to the schema of something that the hall sends, which may gain fields at any depth.
func (s *schemas) answer(t reflect.Type) *huma.Schema {
	ref := s.Schema(t, true, "")
	s.visit(ref, allowNewFields)
	return ref
}

// inline is a struct's schema without a name, to take apart or adapt.
func (s *schemas) inline(t reflect.Type) *huma.Schema {
	object := huma.SchemaFromType(s.Registry, t)
	s.refine(t, object)
	return object
}

// addAnswer names a schema that was made by inline.
func (s *schemas) addAnswer(name string, object *huma.Schema) *huma.Schema {
	s.Map()[name], s.refined[object] = object, true
	s.visit(refTo(name), allowNewFields)
	return refTo(name)
}

// allowNewFields drops the keyword rather than set it to true, at which some generators add a map to every type.
func allowNewFields(object *huma.Schema) {
	if object.AdditionalProperties == false {
		object.AdditionalProperties = nil
	}
}

// visit refines each named schema that can be reached from one, and hands it to do.
func (s *schemas) visit(from *huma.Schema, do func(*huma.Schema)) {
	if from == nil {
		return
	}
	if from.Ref != "" {
		t, named := s.TypeFromRef(from.Ref), s.SchemaFromRef(from.Ref)
		if t != nil && !s.refined[named] {
			s.refined[named] = true
			s.refine(t, named)
		}
		do(named)
		from = named
	}
	s.visit(from.Items, do)
	for _, inner := range from.AnyOf {
		s.visit(inner, do)
	}
	for _, inner := range from.Properties {
		s.visit(inner, do)
	}
}

func (s *schemas) refine(t reflect.Type, object *huma.Schema) {
	for field, property := range input.Properties(t, object) {
		// Huma lets every list be null, and no struct. Here a list is never null, and a pointer is unless JSON leaves it out.
		_, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		property.Nullable = field.Type.Kind() == reflect.Pointer && options == ""
		s.listValues(field, cmp.Or(property.Items, property))
		if property.Nullable && property.Ref != "" {
			*property = huma.Schema{AnyOf: []*huma.Schema{{Ref: property.Ref}, {Type: huma.TypeNull}}}
		}
		property.Description = wire.About(t, field)
		// Generated clients fill a plain default in, and a service's rules would then override the branch's.
		if value := wire.DefaultOf(t, field); value != nil {
			property.Extensions = map[string]any{"x-default": value}
		}
	}
}

// listValues points a field at the list that its values tag names, or else at its type's unless it lists its own.
func (s *schemas) listValues(field reflect.StructField, value *huma.Schema) {
	t := field.Type
	if t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	name := field.Tag.Get("values")
	if name == "" && value.Enum == nil {
		name = s.lists[t]
	}
	if name != "" {
		*value = *refTo(name)
	}
}

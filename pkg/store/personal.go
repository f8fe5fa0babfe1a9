package store

import (
	"reflect"

	"github.com/usher/usher/pkg/queue"
)

// Anonymize takes the customer out of a record that outlives their erasure. It empties every field that is tagged
// personal:"true", however deep, and leaves only the role of an actor who is a customer.
func Anonymize[T queue.Ticket | queue.Event](record *T) { anonymize(reflect.ValueOf(record)) }

func anonymize(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		anonymize(v.Elem())
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			anonymize(v.Index(i))
		}
	case reflect.Map:
		for _, key := range v.MapKeys() {
			// A map's element cannot be changed in place.
			element := reflect.New(v.Type().Elem()).Elem()
			element.Set(v.MapIndex(key))
			anonymize(element)
			v.SetMapIndex(key, element)
		}
	case reflect.Struct:
		anonymizeFields(v)
	}
}

func anonymizeFields(v reflect.Value) {
	if actor, ok := v.Addr().Interface().(*queue.Actor); ok && actor.Role == queue.Customer {
		*actor = queue.Actor{Role: queue.Customer}
	}
	for field, value := range v.Fields() {
		switch {
		case !field.IsExported():
			// It is not stored.
		case field.Tag.Get("personal") == "true":
			value.SetZero()
		default:
			anonymize(value)
		}
	}
}

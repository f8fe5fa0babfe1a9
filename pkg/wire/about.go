package wire

import (
	"fmt"
	"reflect"
	"strings"
)

// defaulter is a group of settings that can say which values apply where they are left out.
type defaulter interface {
	// Defaults is a struct of the same type, in which each field that has a default is set.
	Defaults() any
}

// DefaultOf is the default of one of a struct's fields, or nil.
func DefaultOf(owner reflect.Type, field reflect.StructField) any {
	settings, ok := reflect.Zero(owner).Interface().(defaulter)
	if !ok {
		return nil
	}
	value := reflect.ValueOf(settings.Defaults()).FieldByName(field.Name)
	if !value.IsValid() || value.IsZero() {
		return nil
	}
	return reflect.Indirect(value).Interface()
}

// About describes one of a struct's fields, for the OpenAPI document and the Go client: its doc tag, and its default.
func About(owner reflect.Type, field reflect.StructField) string {
	about := field.Tag.Get("doc")
	if value := DefaultOf(owner, field); value != nil {
		about += fmt.Sprintf(" Default %v.", value)
	}
	return strings.TrimSpace(about)
}

package papers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/usher/usher/pkg/refusal"
)

// Form is what a customer can fill in before the visit.
type Form struct {
	Fields    []Field `json:"fields" minItems:"1" maxItems:"40"`
	DraftDays int     `json:"draftDays,omitempty" minimum:"1" maximum:"365" doc:"How long a draft is kept after it was last saved, within the branch's retentionDays."`
}

// Field is one question.
type Field struct {
	ID        string   `json:"id" minLength:"1" maxLength:"40" doc:"Its name in a draft: letters, digits, _ and -."`
	Label     string   `json:"label" minLength:"1" maxLength:"200" doc:"What the customer and the clerk read."`
	Type      string   `json:"type,omitempty" enum:"text,number,date,phone,choice,boolean" doc:"Default: choice if it has options, else text."`
	Required  bool     `json:"required,omitempty" doc:"A draft can be saved without it, but not handed in with a take."`
	Hint      string   `json:"hint,omitempty" maxLength:"300" doc:"Smaller print under the label."`
	MaxLength int      `json:"maxLength,omitempty" minimum:"1" maximum:"1000" doc:"For text: the most characters."`
	Minimum   *float64 `json:"minimum,omitempty" doc:"For a number."`
	Maximum   *float64 `json:"maximum,omitempty" doc:"For a number."`
	Options   []string `json:"options,omitempty" maxItems:"50" maxLength:"100" doc:"For a choice: what can be picked."`
}

const (
	typeText    = "text"
	typeNumber  = "number"
	typeDate    = "date"
	typePhone   = "phone"
	typeChoice  = "choice"
	typeBoolean = "boolean"

	defaultDraftDays = 7
	defaultMaxLength = 200
	dayMs            = 24 * 60 * 60 * 1000
)

// DraftMs is how long a draft lasts in a branch that keeps personal data for so many days.
func (f *Form) DraftMs(retentionDays int) int64 {
	return int64(min(cmp.Or(f.DraftDays, defaultDraftDays), retentionDays)) * dayMs
}

// Validate fills in defaults and checks what the field tags cannot. path is the form's path in a description.
func (f *Form) Validate(path string) error {
	if f == nil {
		return nil
	}
	var ids []string
	for i := range f.Fields {
		field, at := &f.Fields[i], fmt.Sprintf("%s.fields[%d]", path, i)
		field.ID, field.Label = strings.TrimSpace(field.ID), strings.TrimSpace(field.Label)
		if err := cmp.Or(checkID(at+".id", field.ID, ids), field.validate(at), field.validateOptions(at)); err != nil {
			return err
		}
		ids = append(ids, field.ID)
	}
	return nil
}

func (f *Field) validate(path string) error {
	if f.Type == "" && len(f.Options) > 0 {
		f.Type = typeChoice
	}
	f.Type = cmp.Or(f.Type, typeText)
	switch {
	case f.Label == "":
		return refusal.Required(path + ".label")
	case f.Type == typeChoice && len(f.Options) == 0:
		return refusal.Required(path + ".options")
	case f.Type != typeChoice && len(f.Options) > 0:
		return onlyFor(path+".options", typeChoice)
	case f.Type != typeText && f.MaxLength > 0:
		return onlyFor(path+".maxLength", typeText)
	case f.Type != typeNumber && f.Minimum != nil:
		return onlyFor(path+".minimum", typeNumber)
	case f.Type != typeNumber && f.Maximum != nil:
		return onlyFor(path+".maximum", typeNumber)
	case f.Minimum != nil && f.Maximum != nil && *f.Maximum < *f.Minimum:
		return refusal.Invalid(path+".maximum", "setup.belowMinimum")
	}
	return nil
}

func (f *Field) validateOptions(path string) error {
	for i := range f.Options {
		at := fmt.Sprintf("%s.options[%d]", path, i)
		if f.Options[i] = strings.TrimSpace(f.Options[i]); f.Options[i] == "" {
			return refusal.Required(at)
		}
		if slices.Contains(f.Options[:i], f.Options[i]) {
			return refusal.Invalid(at, "setup.listedTwice", "written", f.Options[i])
		}
	}
	return nil
}

func onlyFor(path, fieldType string) error {
	return refusal.Invalid(path, "setup.onlyForType", "type", fieldType).With("type", fieldType)
}

package papers

// Defaults has the numbers that apply where they are left out, for the OpenAPI document and the pages.
func (Form) Defaults() any { return Form{DraftDays: defaultDraftDays} }

// Defaults has the numbers that apply where they are left out, for the OpenAPI document and the pages.
func (Field) Defaults() any { return Field{MaxLength: defaultMaxLength} }

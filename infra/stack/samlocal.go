package stack

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// ReadAsSAMLocal works the template out as the SAM CLI does for sam local, which knows much less than CloudFormation.
// It ignores resources' conditions, and leaves each property that it cannot resolve as it was written.
// parameters are its --parameter-overrides. These rules were read from the CLI's source; the CLI itself is not run.
func ReadAsSAMLocal(path string, parameters map[string]string) (*Stack, error) {
	t, err := parse(path)
	if err != nil {
		return nil, err
	}
	c := cli{template: t, parameters: parameters}
	s := &Stack{Resources: map[string]Resource{}}
	s.globals = c.fields(&t.Globals.Function)
	for id, e := range t.Resources {
		s.Resources[id] = Resource{Type: e.Type, Properties: c.fields(&e.Properties)}
	}
	return s, nil
}

var (
	errUnresolved = errors.New("sam local cannot resolve it")
	// The CLI's Sub sees no name with two dots, and so leaves it in the text.
	cliPlaceholder = regexp.MustCompile(`\$\{(AWS::\w+|\w+(\.\w+)?)\}`)
	cliPseudo      = map[string]string{
		"AWS::Region": Region, "AWS::AccountId": "123456789012", "AWS::StackName": "local", "AWS::Partition": "aws", "AWS::URLSuffix": "amazonaws.com",
	}
)

type cli struct {
	template
	parameters map[string]string
}

// fields resolves a mapping. A failure stops at the nearest one, whose field keeps its written form.
func (c cli) fields(n *yaml.Node) map[string]any {
	all := map[string]any{}
	for i := 0; i < len(n.Content); i += 2 {
		value, err := c.value(n.Content[i+1])
		if err != nil {
			value = asWritten(n.Content[i+1])
		}
		all[n.Content[i].Value] = value
	}
	return all
}

func (c cli) value(n *yaml.Node) (any, error) {
	switch n.Tag {
	case "!!map":
		return c.fields(n), nil
	case "!Ref", "!GetAtt":
		return c.lookUp(n.Value)
	case "!Sub":
		if n.Kind == yaml.SequenceNode {
			n = n.Content[0]
		}
		return cliPlaceholder.ReplaceAllStringFunc(n.Value, func(p string) string {
			value, err := c.lookUp(p[2 : len(p)-1])
			if err != nil {
				return "$" + p[2:len(p)-1]
			}
			return fmt.Sprint(value)
		}), nil
	}
	if n.Kind != yaml.SequenceNode {
		return asWritten(n), nil
	}
	// Every argument is resolved first: both branches of an If, too.
	items := make([]any, len(n.Content))
	for i, item := range n.Content {
		var err error
		if items[i], err = c.value(item); err != nil {
			return nil, err
		}
	}
	return c.apply(n.Tag, items)
}

func (c cli) apply(function string, items []any) (any, error) {
	switch function {
	case "!!seq":
		return items, nil
	case "!Equals":
		return items[0] == items[1], nil
	case "!Not":
		return items[0] == false, nil
	case "!Split":
		return strings.Split(fmt.Sprint(items[1]), fmt.Sprint(items[0])), nil
	case "!If":
		if items[1] == nil || items[2] == nil {
			return nil, errUnresolved
		}
		condition := c.Conditions[fmt.Sprint(items[0])]
		if holds, err := c.value(&condition); err != nil || holds == true {
			return items[1], err
		}
		return items[2], nil
	}
	return nil, errUnresolved
}

// lookUp knows nothing of a resource but its logical id, and makes an ARN of that.
func (c cli) lookUp(name string) (any, error) {
	id, attribute, _ := strings.Cut(name, ".")
	parameter, isParameter := c.Parameters[id]
	switch {
	case name == "AWS::NoValue":
		return nil, nil
	case cliPseudo[name] != "":
		return cliPseudo[name], nil
	case isParameter && c.parameters[id] != "":
		return c.parameters[id], nil
	case isParameter:
		return parameter.Default, nil
	case attribute == "":
		return id, nil
	case attribute == "Arn":
		return ARN("AWS::Lambda::Function", id), nil
	}
	return nil, errUnresolved
}

// asWritten is a node as JSON has it, where !If [...] is {"Fn::If": [...]}.
func asWritten(n *yaml.Node) any {
	var value any
	switch n.Kind {
	case yaml.MappingNode:
		all := map[string]any{}
		for i := 0; i < len(n.Content); i += 2 {
			all[n.Content[i].Value] = asWritten(n.Content[i+1])
		}
		value = all
	case yaml.SequenceNode:
		all := []any{}
		for _, item := range n.Content {
			all = append(all, asWritten(item))
		}
		value = all
	default:
		if !strings.HasPrefix(n.Tag, "!!") || n.Decode(&value) != nil {
			value = n.Value
		}
	}
	switch {
	case strings.HasPrefix(n.Tag, "!!"):
		return value
	case n.Tag == "!Ref":
		return map[string]any{"Ref": value}
	}
	return map[string]any{"Fn::" + n.Tag[1:]: value}
}

// Environment is a function's variables under sam local, with its --env-vars laid over those that the template declares.
// One that is not resolved becomes empty.
func (s *Stack) Environment(id string, overrides map[string]string) map[string]string {
	variables := map[string]string{}
	for name, value := range s.declaredVariables(id) {
		switch value.(type) {
		case map[string]any, []any, nil:
			variables[name] = ""
		default:
			variables[name] = fmt.Sprint(value)
		}
		if override, ok := overrides[name]; ok {
			variables[name] = override
		}
	}
	return variables
}

func (s *Stack) declaredVariables(id string) map[string]any {
	var f struct {
		Environment struct{ Variables map[string]any }
	}
	decode(s.globals, &f)
	decode(s.Resources[id].Properties, &f)
	return f.Environment.Variables
}

// leftover is what remains in a text of a name that only CloudFormation knows.
var leftover = regexp.MustCompile(`\$\{?\w+\.|\{\{resolve:`)

// Unresolved lists what sam local would hand a function or its gateway in place of a value, as "Resource: Name".
func (s *Stack) Unresolved(overrides map[string]string) (names []string) {
	for _, id := range s.OfType(functionType) {
		for name, value := range s.declaredVariables(id) {
			if _, overridden := overrides[name]; !overridden && s.isUnresolved(value) {
				names = append(names, id+": "+name)
			}
		}
		for _, name := range []string{"CodeUri", "Timeout", "MemorySize", "Events"} {
			if isWritten(s.Resources[id].Properties[name]) {
				names = append(names, id+": "+name)
			}
		}
	}
	for _, id := range s.OfType("AWS::Serverless::HttpApi") {
		for _, name := range []string{"StageName", "StageVariables", "CorsConfiguration", "Auth"} {
			if isWritten(s.Resources[id].Properties[name]) {
				names = append(names, id+": "+name)
			}
		}
	}
	return names
}

// isUnresolved also counts a text that holds a resource's logical id where its name or address should be.
func (s *Stack) isUnresolved(value any) bool {
	text, isText := value.(string)
	if !isText {
		return isWritten(value)
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("/.:@", r) }) {
		if _, isResource := s.Resources[word]; isResource {
			return true
		}
	}
	return leftover.MatchString(text)
}

// isWritten reports whether an intrinsic function remains anywhere in a value.
func isWritten(value any) bool {
	switch v := value.(type) {
	case map[string]any:
		for name, field := range v {
			if name == "Ref" || strings.HasPrefix(name, "Fn::") || isWritten(field) {
				return true
			}
		}
	case []any:
		for _, item := range v {
			if isWritten(item) {
				return true
			}
		}
	}
	return false
}

package stack

import (
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

var (
	placeholder = regexp.MustCompile(`\$\{[^}]+\}`)
	pseudo      = map[string]string{
		"AWS::Region": Region, "AWS::AccountId": Account, "AWS::StackName": Name,
		"AWS::Partition": "aws", "AWS::URLSuffix": "amazonaws.com",
	}
)

// resolver knows the intrinsic functions that the template uses, in their short form, and reports any other.
type resolver struct {
	template
	given    map[string]string
	problems []error
	// attributes collects the types of the resources whose attributes were read.
	attributes map[string]bool
}

func (r *resolver) fail(format string, args ...any) any {
	r.problems = append(r.problems, fmt.Errorf(format, args...))
	return ""
}

func (r *resolver) holds(condition string) bool {
	if condition == "" {
		return true
	}
	node, ok := r.Conditions[condition]
	if !ok {
		r.fail("there is no condition %s", condition)
	}
	return r.value(&node) == true
}

// value gives nil for AWS::NoValue.
func (r *resolver) value(n *yaml.Node) any {
	switch n.Tag {
	case "!Ref", "!GetAtt":
		return r.lookUp(n.Value)
	case "!Sub":
		return r.substitute(n)
	case "!If":
		if r.holds(n.Content[0].Value) {
			return r.value(n.Content[1])
		}
		return r.value(n.Content[2])
	case "!Equals":
		return r.value(n.Content[0]) == r.value(n.Content[1])
	case "!Not":
		return r.value(n.Content[0]) == false
	case "!Split":
		return strings.Split(fmt.Sprint(r.value(n.Content[1])), n.Content[0].Value)
	case "!GetAZs":
		return []string{Region + "a", Region + "b"}
	case "!Select":
		index, _ := r.value(n.Content[0]).(int)
		if list, _ := r.value(n.Content[1]).([]string); index < len(list) {
			return list[index]
		}
		return r.fail("line %d: !Select is out of range", n.Line)
	}
	return r.plain(n)
}

func (r *resolver) substitute(n *yaml.Node) string {
	var own map[string]any
	if n.Kind == yaml.SequenceNode {
		own, _ = r.value(n.Content[1]).(map[string]any)
		n = n.Content[0]
	}
	return placeholder.ReplaceAllStringFunc(n.Value, func(p string) string {
		name := p[2 : len(p)-1]
		if value, ok := own[name]; ok {
			return fmt.Sprint(value)
		}
		return fmt.Sprint(r.lookUp(name))
	})
}

func (r *resolver) plain(n *yaml.Node) any {
	switch n.Tag {
	case "":
		return nil
	case "!!map":
		all := map[string]any{}
		for i := 0; i < len(n.Content); i += 2 {
			if v := r.value(n.Content[i+1]); v != nil {
				all[n.Content[i].Value] = v
			}
		}
		return all
	case "!!seq":
		all := []any{}
		for _, item := range n.Content {
			if v := r.value(item); v != nil {
				all = append(all, v)
			}
		}
		return all
	}
	var scalar any
	if !strings.HasPrefix(n.Tag, "!!") || n.Decode(&scalar) != nil {
		return r.fail("line %d: cannot read %s", n.Line, n.Tag)
	}
	return scalar
}

func (r *resolver) lookUp(name string) any {
	if name == "AWS::NoValue" {
		return nil
	}
	if value, ok := pseudo[name]; ok {
		return value
	}
	id, attribute, _ := strings.Cut(name, ".")
	parameter, isParameter := r.Parameters[id]
	resource, isResource := r.Resources[id]
	if !isParameter && (!isResource || !r.holds(resource.Condition)) {
		return r.fail("%s is named, but is not in the stack", id)
	}
	if attribute != "" {
		r.attributes[resource.Type] = true
	}
	if value, ok := r.given[name]; ok {
		return value
	}
	switch {
	case isParameter:
		return parameter.Default
	case attribute == "Arn":
		return ARN(resource.Type, id)
	case attribute == "" && resource.Type == "AWS::SQS::Queue":
		return QueueURL(id)
	}
	return name
}

// ARN is the ARN of a resource, such as ("AWS::SQS::Queue", "EventsQueue").
func ARN(kind, id string) string {
	service, _, _ := strings.Cut(strings.TrimPrefix(kind, "AWS::"), "::")
	if service == "DynamoDB" {
		id = "table/" + id
	}
	return fmt.Sprintf("arn:aws:%s:%s:%s:%s", strings.ToLower(service), Region, Account, id)
}

// IDOf is the logical id in an ARN or a queue's URL.
func IDOf(address string) string { return address[strings.LastIndexAny(address, ":/")+1:] }

// QueueURL is a queue's Ref. The SDK sends it as a parameter and never dials it.
func QueueURL(id string) string { return "http://127.0.0.1/" + Account + "/" + id }

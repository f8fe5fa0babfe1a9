// Package stack reads template.yaml as CloudFormation would, as far as the tests need.
package stack

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"go.yaml.in/yaml/v3"
)

// Where the stack is taken to be.
const (
	Region  = "us-east-1"
	Account = "000000000000"
	Name    = "usher"
)

const functionType = "AWS::Serverless::Function"

// Stack is the template with its conditions and intrinsic functions worked out.
type Stack struct {
	// Resources are those whose condition holds.
	Resources map[string]Resource
	Outputs   map[string]string

	globals map[string]any
}

// Resource is one resource of the template.
type Resource struct {
	Type           string
	DeletionPolicy string
	DependsOn      []string
	Properties     map[string]any
	// Reads has the types of the resources whose attributes it reads. Each is a call to that service during a deploy.
	Reads map[string]bool
}

type template struct {
	Parameters map[string]struct {
		Default string `yaml:"Default"`
	} `yaml:"Parameters"`
	Conditions map[string]yaml.Node `yaml:"Conditions"`
	Globals    struct {
		Function yaml.Node `yaml:"Function"`
	} `yaml:"Globals"`
	Resources map[string]entry `yaml:"Resources"`
	Outputs   map[string]entry `yaml:"Outputs"`
}

type entry struct {
	Type           string    `yaml:"Type"`
	Condition      string    `yaml:"Condition"`
	DeletionPolicy string    `yaml:"DeletionPolicy"`
	DependsOn      yaml.Node `yaml:"DependsOn"`
	Properties     yaml.Node `yaml:"Properties"`
	Value          yaml.Node `yaml:"Value"`
}

// Read works out the template. given holds parameters, and any "Resource.Attribute" that should be
// a real value. Otherwise a resource's Ref is its logical id, and its ARN ends in that.
func Read(path string, given map[string]string) (*Stack, error) {
	t, err := parse(path)
	if err != nil {
		return nil, err
	}
	r := resolver{template: t, given: given, attributes: map[string]bool{}}
	s := &Stack{Resources: map[string]Resource{}, Outputs: map[string]string{}}
	s.globals, _ = r.value(&r.Globals.Function).(map[string]any)
	ofGlobals := r.attributes
	for id, e := range r.Resources {
		if !r.holds(e.Condition) {
			continue
		}
		if r.attributes = map[string]bool{}; e.Type == functionType {
			maps.Copy(r.attributes, ofGlobals)
		}
		properties, _ := r.value(&e.Properties).(map[string]any)
		s.Resources[id] = Resource{e.Type, e.DeletionPolicy, e.dependsOn(), properties, r.attributes}
	}
	r.attributes = map[string]bool{}
	for id, e := range r.Outputs {
		if r.holds(e.Condition) {
			s.Outputs[id] = fmt.Sprint(r.value(&e.Value))
		}
	}
	return s, errors.Join(r.problems...)
}

func parse(path string) (t template, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return t, err
	}
	if err := yaml.Unmarshal(text, &t); err != nil {
		return t, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

// dependsOn reads one id or a list of them.
func (e entry) dependsOn() (ids []string) {
	if e.DependsOn.Kind == yaml.ScalarNode {
		return []string{e.DependsOn.Value}
	}
	for _, id := range e.DependsOn.Content {
		ids = append(ids, id.Value)
	}
	return ids
}

// OfType lists the ids of the resources of one type, in order.
func (s *Stack) OfType(kind string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Resources)), func(id string) bool { return s.Resources[id].Type != kind })
}

// Properties reads a resource's properties into a struct. An absent resource gives the zero value.
func Properties[T any](s *Stack, id string) T {
	var out T
	decode(s.Resources[id].Properties, &out)
	return out
}

// All reads the properties of every resource of one type.
func All[T any](s *Stack, kind string) []T {
	var all []T
	for _, id := range s.OfType(kind) {
		all = append(all, Properties[T](s, id))
	}
	return all
}

// decode panics on a struct that does not fit the template, which is a mistake in the test that asks.
func decode(properties map[string]any, into any) {
	text, err := json.Marshal(properties)
	if err == nil {
		err = json.Unmarshal(text, into)
	}
	if err != nil {
		panic(err)
	}
}

// Function is an AWS::Serverless::Function with the template's globals applied.
type Function struct {
	ID            string `json:"-"`
	CodeURI       string
	Runtime, Role string
	Architectures []string
	Timeout       int
	Environment   struct{ Variables map[string]string }
	LoggingConfig struct{ LogGroup string }
	VpcConfig     struct{ SubnetIDs, SecurityGroupIDs []string }
	Events        map[string]Event
}

// Event is one of a function's event sources.
type Event struct {
	Type       string
	Properties struct {
		Method, Path          string
		Queue                 string
		BatchSize             int
		FunctionResponseTypes []string
		Schedule              string
	}
}

// Functions lists the stack's functions.
func (s *Stack) Functions() []Function {
	const lambdaDefaultTimeoutSeconds = 3
	var all []Function
	for _, id := range s.OfType(functionType) {
		f := Function{ID: id}
		decode(s.globals, &f)
		decode(s.Resources[id].Properties, &f)
		f.Timeout = cmp.Or(f.Timeout, lambdaDefaultTimeoutSeconds)
		all = append(all, f)
	}
	return all
}

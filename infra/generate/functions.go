package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/usher/usher/pkg/api"
	"github.com/usher/usher/pkg/function"
	"github.com/usher/usher/pkg/hall"
)

// requestSeconds is just inside API Gateway's limit.
const requestSeconds = 29

// lambda is all that one function's code, sample event and resources are written from.
type lambda struct {
	Name, Summary  string
	TimeoutSeconds int
	// Runner is the function of pkg/function that main calls, with Job as its first arguments.
	Runner string
	Job    []string

	// One of these four triggers it.
	Routes      []route
	Lane        hall.Lane
	SocketRoute string
	Scheduled   bool
	// SecondLane is one more queue for the same worker. Lambda polls each queue apart.
	SecondLane hall.Lane

	NoTable, Writes, Redis bool
	Sends                  []hall.Lane
	Extras                 []extra

	// Example is the fields of a request, or the body of a message.
	Example string
}

type route struct{ Method, Path string }

// No operation hands over what is pushed.
var (
	taskLanes = []hall.Lane{hall.LaneEvents, hall.LaneTimers, hall.LaneNotices, hall.LaneFeed}
	allLanes  = append(slices.Clip(taskLanes), hall.LanePush)
)

func functions(root string) ([]lambda, error) {
	constructors, err := constructorsIn(filepath.Join(root, "pkg", "api"))
	if err != nil {
		return nil, err
	}
	var all []lambda
	for _, op := range api.Operations() {
		switch {
		case constructors[op.Name] == "":
			return nil, fmt.Errorf("pkg/api has no exported constructor that names the operation %q", op.Name)
		case op.Needs&api.Redis != 0 && op.Needs&api.Internet != 0:
			return nil, fmt.Errorf("%s needs both Redis and the internet, and no subnet reaches both", op.Name)
		}
		f := lambda{
			Name: op.Name, Summary: op.Summary, TimeoutSeconds: requestSeconds,
			Runner: "Operation", Job: []string{"api." + constructors[op.Name] + "()"},
			Routes: []route{{op.Method, op.Path}}, Example: op.Example,
			Writes: op.Needs&api.Writes != 0, Redis: op.Needs&api.Redis != 0, NoTable: op.Name == api.OpenAPI().Name, Extras: extrasOf[op.Name],
		}
		if op.Needs&api.Tasks != 0 {
			f.Sends = taskLanes
		}
		all = append(all, f)
	}
	return append(all, otherFunctions...), nil
}

// constructorsIn maps each string in a `func X() Operation` to X, which finds the constructor for an operation's name.
func constructorsIn(dir string) (map[string]string, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "ops_*.go"))
	names := map[string]string{}
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			return nil, err
		}
		for _, declared := range file.Decls {
			f, ok := declared.(*ast.FuncDecl)
			if !ok || !f.Name.IsExported() || f.Type.Results.NumFields() != 1 || fmt.Sprint(f.Type.Results.List[0].Type) != "Operation" {
				continue
			}
			for node := range ast.Preorder(f.Body) {
				if literal, ok := node.(*ast.BasicLit); ok {
					text, _ := strconv.Unquote(literal.Value)
					names[text] = f.Name.Name
				}
			}
		}
	}
	return names, err
}

// Arguments are the job and then the parts that the function needs.
func (f lambda) Arguments() []string {
	arguments := slices.Clone(f.Job)
	if f.Redis {
		arguments = append(arguments, "function.Cache")
	}
	if f.Sends != nil {
		arguments = append(arguments, "function.Queues")
	}
	for _, e := range f.Extras {
		arguments = append(arguments, e.Part)
	}
	return arguments
}

// Imports are the packages under pkg/ that the arguments name.
func (f lambda) Imports() []string {
	imports := []string{"function"}
	for _, argument := range f.Arguments() {
		name, _, _ := strings.Cut(strings.TrimLeft(argument, "(*"), ".")
		if strings.HasSuffix(name, "env") {
			name = "function/" + name
		}
		imports = append(imports, name)
	}
	slices.Sort(imports)
	return slices.Compact(imports)
}

// Variables are the function's own lines of environment.
func (f lambda) Variables() []string {
	lines := []string{"USHER_FUNCTION: " + f.Name}
	if f.Redis {
		lines = append(lines, `USHER_REDIS: !If [HasCache, !Sub "rediss://default:{{resolve:secretsmanager:${CachePassword}}}@${Valkey.Endpoint.Address}:${Valkey.Endpoint.Port}", ""]`)
	}
	for _, lane := range f.Sends {
		lines = append(lines, fmt.Sprintf("%s: !Ref %sQueue", function.QueueVariables[lane], camel(lane)))
	}
	for _, e := range f.Extras {
		lines = append(lines, e.Variables...)
	}
	return lines
}

// Role is the logical id of the function's role. It is named after what it allows, so functions with the same
// needs share one. A function that works a queue or has statements of its own has a role to itself.
func (f lambda) Role() string {
	if f.Lane != "" || f.Scheduled || slices.ContainsFunc(f.Extras, func(e extra) bool { return e.Statements != nil }) {
		return camel(f.Name) + "Role"
	}
	name := "Read"
	switch {
	case f.NoTable:
		name = "Log"
	case f.Writes:
		name = "Write"
	}
	if f.Sends != nil {
		name += "Send"
	}
	if f.Redis {
		name += "Cache"
	}
	return name + "Role"
}

// Roomy reports whether the function needs more than the template's usual memory.
func (f lambda) Roomy() bool { return slices.Contains(roomy, f.Name) }

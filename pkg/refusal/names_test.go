package refusal_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/usher/usher/pkg/refusal"
)

// The module's source is read whole, so a refusal is found wherever it is raised, and whether or not a test reaches it.
func TestKindsAreTheRefusalsThatTheCodeRaises(t *testing.T) {
	raised := map[string]token.Position{}
	positions := token.NewFileSet()
	for _, folder := range []string{"../../pkg", "../../cmd"} {
		err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
			if err != nil {
				return err
			}
			for node := range ast.Preorder(file) {
				if kind := kindRaised(node, file.Name.Name == "refusal"); kind != "" {
					raised[kind] = positions.Position(node.Pos())
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, kind := range refusal.Kinds() {
		listed := fmt.Sprintf("%d %q", kind.Status, kind.Name)
		if _, ok := raised[listed]; !ok {
			t.Errorf("%s is in Kinds, and is raised nowhere or listed twice", listed)
		}
		delete(raised, listed)
	}
	for kind, at := range raised {
		t.Errorf("%s raises %s, which is not in Kinds; write the status and name out, and list them", at, kind)
	}
}

// kindRaised is the status and quoted name of the refusal that a node makes, or "".
// Every other function of package refusal calls New with a name of its own, and so is found there.
func kindRaised(node ast.Node, inRefusal bool) string {
	if literal, ok := node.(*ast.CompositeLit); ok && literal.Type != nil && types.ExprString(literal.Type) == "refusal.Error" {
		return "a refusal made without New"
	}
	call, ok := node.(*ast.CallExpr)
	if !ok || len(call.Args) < 2 {
		return ""
	}
	first, second := types.ExprString(call.Args[0]), types.ExprString(call.Args[1])
	switch function := types.ExprString(call.Fun); {
	case function == "refusal.NotFound":
		return "404 " + first
	case function == "refusal.Conflict":
		return "409 " + first
	case function == "refusal.New", inRefusal && function == "New" && strings.HasPrefix(second, `"`):
		return statusOf(first) + " " + second
	}
	return ""
}

// statusOf turns http.StatusNotFound into 404, and leaves anything else as it is.
func statusOf(written string) string {
	for status := 400; status < 600; status++ {
		if written == "http.Status"+strings.ReplaceAll(http.StatusText(status), " ", "") {
			return strconv.Itoa(status)
		}
	}
	return written
}

// Package branchfile reads the YAML or JSON files that describe branches.
package branchfile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/usher/usher/pkg/input"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/wire"
)

// MaxBytes is the largest file.
const MaxBytes = 16 << 20

// Branch is one branch of a file, with what is needed to warn of its slips.
type Branch struct {
	wire.Branch
	written *node
	// doubts are about how its values were written.
	doubts []refusal.Warning
}

// Warning is a warning with its place in the file.
type Warning struct {
	refusal.Warning
	Line int
}

// Warnings adds those that only the file shows to those about the branch's settings, and puts all in the order of their lines.
func (b *Branch) Warnings(ofSettings []refusal.Warning) []Warning {
	var warnings []Warning
	for _, warning := range slices.Concat(b.doubts, b.written.lostTexts(""), ofSettings) {
		warnings = append(warnings, Warning{warning, b.written.lineOf(warning.Field)})
	}
	slices.SortStableFunc(warnings, func(a, b Warning) int { return a.Line - b.Line })
	return warnings
}

// Read is Load for a caller that shows no warnings.
func Read(text []byte, branchID int64) ([]wire.Branch, error) {
	loaded, err := Load(text, branchID)
	var branches []wire.Branch
	for _, branch := range loaded {
		branches = append(branches, branch.Branch)
	}
	return branches, err
}

// Load gives a file's branches, checked and with defaults filled in as the server would.
// The file is one branch, a list of them, or {defaults, branches}. branchID is for one branch that gives no id.
func Load(text []byte, branchID int64) ([]Branch, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("the file is over %d MB", MaxBytes>>20)
	}
	documents, err := parse(text)
	if err != nil {
		return nil, err
	}
	var written []*node
	for _, document := range documents {
		branches, err := branchesOf(document)
		if err != nil {
			return nil, err
		}
		written = append(written, branches...)
	}
	switch {
	case len(written) == 0:
		return nil, errors.New("the file describes no branch")
	case len(written) > 1 && branchID != 0:
		return nil, errors.New("--branch is for a file with one branch")
	}
	var branches []Branch
	seen := map[int64]bool{}
	for _, n := range written {
		branch, err := check(n, branchID)
		if err != nil {
			return nil, err
		}
		if seen[branch.BranchID] {
			return nil, fmt.Errorf("line %d: branch %d is described twice", n.line, branch.BranchID)
		}
		seen[branch.BranchID] = true
		branches = append(branches, branch)
	}
	return branches, nil
}

func branchesOf(document *node) ([]*node, error) {
	chain := []string{"branches", "defaults"}
	switch {
	case document.items != nil:
		return document.items, nil
	case document.fields["branches"] == nil && document.fields["defaults"] == nil:
		return []*node{document}, nil
	}
	for _, name := range slices.Sorted(maps.Keys(document.fields)) {
		if slices.Contains(chain, name) {
			continue
		}
		advice := "shared settings go under defaults"
		if meant := input.Nearest(name, chain); meant != "" {
			advice = "did you mean " + meant + "?"
		}
		return nil, fmt.Errorf("line %d: %s: is not known beside defaults and branches; %s", document.fields[name].line, name, advice)
	}
	listed := document.fields["branches"]
	if listed == nil || listed.items == nil {
		return nil, fmt.Errorf("line %d: branches: must be a list", document.line)
	}
	var branches []*node
	for _, branch := range listed.items {
		branches = append(branches, overlay(document.fields["defaults"], branch))
	}
	return branches, nil
}

// overlay lays a branch over the defaults: objects merge field by field, and lists replace.
func overlay(defaults, own *node) *node {
	if defaults == nil || defaults.fields == nil || own.fields == nil {
		return own
	}
	merged := &node{line: own.line, fields: maps.Clone(defaults.fields)}
	for name, field := range own.fields {
		merged.fields[name] = overlay(defaults.fields[name], field)
	}
	return merged
}

// doubting is a branch that hears package input's warnings.
type doubting struct {
	wire.Branch
	doubts []refusal.Warning
}

func (d *doubting) Doubt(warning refusal.Warning) { d.doubts = append(d.doubts, warning) }

func check(n *node, branchID int64) (Branch, error) {
	branch := Branch{written: n}
	fields, ok := n.plain().(map[string]any)
	if !ok {
		return branch, fmt.Errorf("line %d: a branch must be a set of fields, such as its name and services", n.line)
	}
	if fields["branchId"] == nil && branchID != 0 {
		fields["branchId"] = input.Text(strconv.FormatInt(branchID, 10))
	}
	var decoded doubting
	_, err := input.Decode(fields, &decoded)
	if err == nil {
		branch.BranchRef, branch.Description, branch.doubts = decoded.BranchRef, decoded.Description, decoded.doubts
		err = branch.Validate()
	}
	if refused := refusal.As(err); refused != nil {
		if n.cutAtComma(refused.Field) {
			err = fmt.Errorf("%w (between braces a comma ends a value; put a text that has one in quotes, and write 1000 without)", err)
		}
		if id, ok := fields["branchId"].(input.Text); ok {
			return branch, fmt.Errorf("line %d: branch %s: %w", n.lineOf(refused.Field), id, err)
		}
		if refused.Field == "branchId" {
			return branch, fmt.Errorf("line %d: %w; add it to the file, or pass --branch", n.line, err)
		}
		return branch, fmt.Errorf("line %d: %w", n.lineOf(refused.Field), err)
	}
	if err == nil && branchID != 0 && branchID != branch.BranchID {
		err = fmt.Errorf("the file describes branch %d, and --branch says %d", branch.BranchID, branchID)
	}
	return branch, err
}

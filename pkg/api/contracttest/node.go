package contracttest

import (
	"iter"
	"path"
	"strconv"
	"strings"
)

// node is a place in the document. Its value is nil where the document has nothing.
type node struct {
	root, value any
	// pointer is its JSON Pointer, by which the validator is asked for a schema.
	pointer string
}

// at goes down by names, and follows each $ref on the way.
func (n node) at(names ...string) node {
	for _, name := range names {
		object, _ := n.value.(map[string]any)
		n = n.child(name, object[name])
	}
	return n
}

func (n node) child(name string, value any) node {
	object, _ := value.(map[string]any)
	if ref, ok := object["$ref"].(string); ok {
		return node{root: n.root, value: n.root}.at(strings.Split(ref, "/")[1:]...)
	}
	return node{root: n.root, value: value, pointer: n.pointer + "/" + strings.ReplaceAll(name, "/", "~1")}
}

// members are those of an object, or the items of a list.
func (n node) members() iter.Seq2[string, node] {
	return func(yield func(string, node) bool) {
		object, _ := n.value.(map[string]any)
		for name, value := range object {
			if !yield(name, n.child(name, value)) {
				return
			}
		}
		list, _ := n.value.([]any)
		for i, value := range list {
			if !yield(strconv.Itoa(i), n.child(strconv.Itoa(i), value)) {
				return
			}
		}
	}
}

func (n node) name() string { return path.Base(n.pointer) }

func (n node) text() string {
	text, _ := n.value.(string)
	return text
}

// Generate writes functions/, events/ and the tail of template.yaml from the list of operations,
// and the pages' types and defaults and docs/lists.md from the OpenAPI document.
// Run it from the root of the checkout, as `make generate` does.
package main

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"text/template"
)

const marker = "  # `make generate` writes everything below this line, from infra/generate.\n"

var (
	//go:embed *.tmpl
	sources embed.FS
	layouts = template.Must(template.New("").Funcs(template.FuncMap{"join": strings.Join, "camel": camel}).ParseFS(sources, "*.tmpl"))
)

func main() {
	if err := write("."); err != nil {
		log.Fatal(err)
	}
}

func write(root string) error {
	files, err := generate(root)
	if err != nil {
		return err
	}
	for _, path := range strays(root, files) {
		err = errors.Join(err, os.Remove(filepath.Join(root, path)))
	}
	for path, content := range files {
		path = filepath.Join(root, path)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644))
	}
	return err
}

// generate returns each file's content by its path from the root.
func generate(root string) (map[string][]byte, error) {
	all, err := functions(root)
	if err != nil {
		return nil, err
	}
	old, err := os.ReadFile(filepath.Join(root, "template.yaml"))
	head, _, found := bytes.Cut(old, []byte(marker))
	if !found {
		return nil, errors.Join(err, fmt.Errorf("template.yaml lacks the line %q", marker))
	}
	stack := bytes.NewBufferString(string(head) + marker)
	files := map[string][]byte{}
	for _, f := range all {
		var code bytes.Buffer
		event, eventErr := f.sample()
		err = errors.Join(err, eventErr, layouts.ExecuteTemplate(&code, "main.tmpl", f), layouts.ExecuteTemplate(stack, "function.tmpl", f))
		files[filepath.Join("functions", f.Name, "main.go")] = code.Bytes()
		files[filepath.Join("events", f.Name+".json")] = event
	}
	err = errors.Join(err, writeRoles(stack, all))
	files["template.yaml"] = stack.Bytes()
	return files, errors.Join(err, addFromDocument(files))
}

func addFromDocument(files map[string][]byte) error {
	schemas, err := publishedSchemas()
	if err != nil {
		return err
	}
	files[filepath.FromSlash("docs/lists.md")] = listsPage(schemas)
	files[filepath.FromSlash("pkg/web/static/lib/wire.d.ts")] = pageTypes(schemas)
	files[filepath.FromSlash("pkg/web/static/lib/defaults.js")], err = pageDefaults(schemas)
	return err
}

func writeRoles(stack *bytes.Buffer, all []lambda) error {
	written := map[string]string{}
	for _, f := range all {
		var role strings.Builder
		if err := layouts.ExecuteTemplate(&role, "role.tmpl", f); err != nil {
			return err
		}
		switch written[f.Role()] {
		case "":
			written[f.Role()] = role.String()
			stack.WriteString(role.String())
		case role.String():
		default:
			return fmt.Errorf("%s would share %s with a function that has other needs", f.Name, f.Role())
		}
	}
	return nil
}

// strays are the files of functions that no longer exist.
func strays(root string, files map[string][]byte) (paths []string) {
	for _, pattern := range []string{"functions/*/main.go", "events/*.json"} {
		found, _ := filepath.Glob(filepath.Join(root, pattern))
		for _, path := range found {
			if path, _ = filepath.Rel(root, path); files[path] == nil {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// camel turns "take-ticket" into "TakeTicket".
func camel(name any) string {
	var out strings.Builder
	for word := range strings.SplitSeq(fmt.Sprint(name), "-") {
		out.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return out.String()
}

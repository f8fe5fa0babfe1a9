package test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	module  = "github.com/usher/usher"
	version = "v1.999.0"
	program = `package main

import "` + module + `/pkg/client"

func main() { _, _ = client.New("http://127.0.0.1", "") }
`
)

// The checkout is published to a module proxy in a folder. The go command's own cache of downloads stands in for the
// rest of the world, so nothing needs a network.
func TestAProgramThatImportsTheClientFetchesOnlyItsSocketLibrary(t *testing.T) {
	t.Parallel()
	proxy, project, cache := t.TempDir(), t.TempDir(), t.TempDir()
	publish(t, os.DirFS("../../.."), filepath.Join(proxy, module, "@v"))
	write(t, filepath.Join(project, "main.go"), []byte(program))
	write(t, filepath.Join(project, "go.mod"), []byte("module example.com/program\n\ngo 1.26.0\n\nrequire "+module+" "+version+"\n"))

	downloads := filepath.Join(strings.TrimSpace(string(must(exec.Command("go", "env", "GOMODCACHE").Output()))), "cache", "download")
	tidy := exec.CommandContext(t.Context(), "go", "mod", "tidy")
	tidy.Dir = project
	tidy.Env = append(os.Environ(), "GOPROXY="+fileURL(proxy)+","+fileURL(downloads), "GOMODCACHE="+cache,
		"GOFLAGS=-modcacherw", "GOSUMDB=off", "GONOPROXY=none", "GOWORK=off", "GOTOOLCHAIN=local")
	if out, err := tidy.CombinedOutput(); err != nil {
		t.Fatalf("go mod tidy: %v\n%s", err, out)
	}

	var fetched []string
	for line := range strings.Lines(string(must(os.ReadFile(filepath.Join(project, "go.sum"))))) {
		fetched = append(fetched, strings.Fields(line)[0])
	}
	if got, want := slices.Compact(fetched), []string{"github.com/coder/websocket", module}; !slices.Equal(got, want) {
		t.Errorf("it fetched %v; want %v", got, want)
	}
}

func fileURL(folder string) string {
	return "file:///" + strings.TrimPrefix(filepath.ToSlash(folder), "/")
}

// publish writes go.mod and the Go files under pkg as one version of the module.
func publish(t *testing.T, checkout fs.FS, folder string) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	add := func(name string) error {
		file := must(archive.CreateHeader(&zip.FileHeader{Name: module + "@" + version + "/" + name, Method: zip.Store}))
		_, err := file.Write(must(fs.ReadFile(checkout, name)))
		return err
	}
	err := fs.WalkDir(checkout, "pkg", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" {
			return err
		}
		return add(name)
	})
	if err := errors.Join(err, add("go.mod"), archive.Close(), os.MkdirAll(folder, 0o755)); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(folder, version+".zip"), packed.Bytes())
	write(t, filepath.Join(folder, version+".mod"), must(fs.ReadFile(checkout, "go.mod")))
	write(t, filepath.Join(folder, version+".info"), []byte(`{"Version":"`+version+`"}`))
}

func write(t *testing.T, name string, content []byte) {
	t.Helper()
	if err := os.WriteFile(name, content, 0o644); err != nil {
		t.Fatal(err)
	}
}

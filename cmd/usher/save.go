package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/usher/usher/pkg/draft"
)

// draftPrefix is the same for every file, so that a save clears up after any killed one in its folder.
const draftPrefix = ".usher-draft-"

// saveAs writes a file that only its owner can read, whole or not at all. "-" is standard output.
func saveAs(path string, write func(io.Writer) error) error {
	if path == "-" {
		return write(os.Stdout)
	}
	if isStream(path) {
		stream, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		return errors.Join(write(stream), stream.Close())
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	folder, err := draft.New(filepath.Dir(path), draftPrefix)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, failed.Err)
	} else if err != nil {
		return err
	}
	defer func() { _ = folder.Remove() }()
	file, err := os.CreateTemp(folder.Path, "")
	if err != nil {
		return err
	}
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// openDescriptor matches the names of what a shell has opened, which may well be a plain file.
var openDescriptor = regexp.MustCompile(`^/(dev/(stdout|stderr|fd/\d+)|proc/[^/]+/fd/\d+)$`)

// isStream reports whether a path is to be written to, rather than replaced.
func isStream(path string) bool {
	there, err := os.Stat(path)
	return err == nil && (!there.Mode().IsRegular() || openDescriptor.MatchString(path))
}

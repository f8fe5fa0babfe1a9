// Command pack compiles the time zone rules of a tzdata.zi with zic, and writes the two files that package zone embeds.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

// since2000 leaves out the history that no hall needs, which is two thirds of the rules.
const since2000 = "@946684800"

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: pack TZDATA.ZI FOLDER")
	}
	if err := pack(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func pack(source, into string) error {
	text, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	var version string
	if _, err := fmt.Sscanf(string(text), "# version %s", &version); err != nil {
		return fmt.Errorf("%s does not start with its version, as a tzdata.zi does", source)
	}
	compiled, err := os.MkdirTemp("", "zones")
	if err != nil {
		return err
	}
	defer os.RemoveAll(compiled)
	// The slim form is smaller still, but older releases of zic get it wrong for a zone whose rules have just changed.
	said, err := exec.Command("zic", "-b", "fat", "-r", since2000, "-d", compiled, source).CombinedOutput()
	if err != nil {
		return fmt.Errorf("zic: %w %s", err, said)
	}
	index, rules, err := join(os.DirFS(compiled))
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(into, "index.txt"), append([]byte(version+"\n"), index...), 0o644),
		os.WriteFile(filepath.Join(into, "rules.bin"), rules, 0o644),
	)
}

// join puts the zones end to end. Names that have the same rules share one copy.
func join(compiled fs.FS) (index, rules []byte, err error) {
	err = fs.WalkDir(compiled, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		zone, err := fs.ReadFile(compiled, name)
		start := bytes.Index(rules, zone)
		if start < 0 {
			start, rules = len(rules), append(rules, zone...)
		}
		index = fmt.Appendf(index, "%s %d %d\n", name, start, start+len(zone))
		return err
	})
	return index, rules, err
}

// Package zone has the time zone rules, built in, so that every host and every function tells the same time.
// time.LoadLocation would prefer the host's copy, which may be years old. `make zones` updates them.
package zone

import (
	_ "embed" // for the rules
	"fmt"
	"iter"
	"path"
	"strings"
	"sync"
	"time"
)

var (
	// index has the version of the rules, then a line for each zone: its name, and where it starts and ends in rules.
	//go:embed index.txt
	index string
	// rules are the zones' TZif files, end to end. Only those in use are ever parsed.
	//go:embed rules.bin
	rules string

	loaded sync.Map
)

// OfHost is the name under which some hosts keep their own zone. It is the one zone that is not built in.
const OfHost = "localtime"

// Version names the release of the IANA database that the rules come from, such as 2026f.
func Version() string {
	version, _, _ := strings.Cut(index, "\n")
	return strings.TrimSpace(version)
}

// Find gives the zone of a name, in any letter case. The zone's String is the name as IANA spells it.
func Find(name string) (*time.Location, bool) {
	if known, ok := loaded.Load(name); ok {
		return known.(*time.Location), true
	}
	if name == OfHost {
		return time.Local, true
	}
	wanted := unfiled(name)
	for listed, extent := range entries() {
		if !strings.EqualFold(listed, wanted) {
			continue
		}
		location, err := load(listed, extent)
		// Callers can spell a name in endless ways, so only its own spelling is remembered.
		if err == nil && listed == name {
			loaded.Store(name, location)
		}
		return location, err == nil
	}
	return nil, false
}

// unfiled reads the further paths under which hosts file their zones. A stored branch may have one as its zone.
func unfiled(name string) string {
	if name == "posixrules" {
		return "America/New_York"
	}
	return strings.TrimPrefix(strings.TrimPrefix(path.Clean(name), "posix/"), "right/")
}

func load(name, extent string) (*time.Location, error) {
	var start, end int
	if _, err := fmt.Sscan(extent, &start, &end); err != nil {
		return nil, err
	}
	return time.LoadLocationFromTZData(name, []byte(rules[start:end]))
}

// entries are the names of the zones, each with the rest of its line in the index.
func entries() iter.Seq2[string, string] {
	return func(yield func(name, extent string) bool) {
		for line := range strings.Lines(index) {
			if name, extent, ok := strings.Cut(line, " "); ok && !yield(name, extent) {
				return
			}
		}
	}
}

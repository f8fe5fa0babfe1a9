package main

import (
	"cmp"
	"fmt"
	"runtime/debug"

	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/zone"
)

func version() string {
	name := "(devel)"
	if build, ok := debug.ReadBuildInfo(); ok {
		name = cmp.Or(build.Main.Version, name)
	}
	return fmt.Sprintf("usher %s, data format %d, time zone rules %s", name, table.Format, zone.Version())
}

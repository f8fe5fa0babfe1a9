package main

import (
	"cmp"
	"fmt"
	"runtime/debug"

	"github.com/usher/usher/pkg/table"
)

func version() string {
	name := "(devel)"
	if build, ok := debug.ReadBuildInfo(); ok {
		name = cmp.Or(build.Main.Version, name)
	}
	return fmt.Sprintf("usher %s, data format %d", name, table.Format)
}

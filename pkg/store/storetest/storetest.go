// Package storetest lets a test stand in for the functions of an earlier release, which share a table with the
// current ones during an upgrade.
package storetest

import (
	"bytes"
	"slices"
	"strings"

	"github.com/usher/usher/pkg/table"
)

// AsReleaseOne rewrites the commit of a ticket that is or was absent as release 1 makes it: its entry goes to the main part
// of its line, nothing leaves the away part, and the event does not say that the ticket needs check-in.
func AsReleaseOne(writes []table.Write) (old []table.Write, differs bool) {
	inAway := func(w table.Write) bool { return strings.Contains(w.Item.PK, "#AWAY#") }
	if !slices.ContainsFunc(writes, inAway) || !slices.ContainsFunc(writes, func(w table.Write) bool { return w.Item.SK == "TICKET" }) {
		return writes, false
	}
	for _, w := range writes {
		if w.Delete && inAway(w) {
			continue
		}
		w.Item.PK = strings.Replace(w.Item.PK, "#AWAY#", "#LINE#", 1)
		w.Item.Data = bytes.ReplaceAll(w.Item.Data, []byte(`,"needsCheckIn":true`), nil)
		// A ticket that is moved to the place it has keeps its entry, in whatever order the writes come.
		if i := slices.IndexFunc(old, func(o table.Write) bool { return o.Item.Key == w.Item.Key }); i < 0 {
			old = append(old, w)
		} else if !w.Delete {
			old[i] = w
		}
	}
	return old, true
}

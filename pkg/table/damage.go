package table

import (
	"errors"
	"fmt"
	"strings"
)

// ErrDamaged is stored data that is not what was written. A commit that fails with it wrote nothing.
var ErrDamaged = errors.New("the data is damaged")

// Watched is a table that looks out for damage to its own data. DynamoDB leaves that to AWS.
type Watched interface {
	// Damage describes each piece of damage found since the last repair, mended or not.
	Damage() []string
}

// Audit checks what the items of one snapshot say of each other. An adapter knows only their bytes.
type Audit interface {
	// See takes each readable item. verified is false for one that has no checksum.
	See(item Item, verified bool)
	// Verdict describes what is wrong, and gives the writes that make the items agree again. Their conditions do not count.
	// harmed tells it that the table has lost items, so that one which is absent may not always have been.
	Verdict(harmed bool) (found []string, mends []Write)
}

// Describe names an item in a report of damage. A damaged key can hold anything, so it is quoted and cut short.
func (k Key) Describe() string { return fmt.Sprintf("%.100q", strings.TrimSpace(k.PK+" "+k.SK)) }

package storetest

import (
	"slices"
	"testing"

	"github.com/usher/usher/pkg/table"
)

func TestATicketMovedToItsOwnPlaceKeepsItsEntry(t *testing.T) {
	entry := table.Key{PK: "B#1#LINE#A", SK: "place"}
	writes := []table.Write{
		{Item: table.Item{Key: table.Key{PK: "B#1#AWAY#A", SK: "place"}}},
		{Item: table.Item{Key: entry}, Delete: true},
		{Item: table.Item{Key: table.Key{PK: "T#1", SK: "TICKET"}}},
	}
	for range 2 {
		old, _ := AsReleaseOne(writes)
		if len(old) != 2 || !slices.ContainsFunc(old, func(w table.Write) bool { return w.Item.Key == entry && !w.Delete }) {
			t.Errorf("%+v became %+v", writes, old)
		}
		slices.Reverse(writes)
	}
}

package store

import (
	"encoding/json"
	"strings"

	"github.com/usher/usher/pkg/table"
)

// branchPart is what BranchPK was given, or "" for a partition that is no branch's.
func branchPart(pk string) string {
	if fields := strings.SplitN(pk, "#", 3); len(fields) == 3 && fields[0] == "B" {
		return fields[2]
	}
	return ""
}

// Restored is an item of a backup as it must be put back. A branch's State loses its stamps:
// Redis may still accept them, although it has moved on since.
func Restored(item table.Item) (table.Item, error) {
	if branchPart(item.PK) != "STATE" {
		return item, nil
	}
	var state map[string]json.RawMessage
	err := json.Unmarshal(item.Data, &state)
	if err == nil {
		delete(state, "stamps")
		item.Data, err = json.Marshal(state)
	}
	return item, err
}

// IsNumberCounter reports whether a key is that of a counter of ticket numbers.
func IsNumberCounter(key table.Key) bool { return strings.HasPrefix(branchPart(key.PK), counterPrefix) }

// AdminKeyItems are where an admin's key is stored.
func AdminKeyItems(keyID string) []table.Key {
	return []table.Key{CredentialKey(keyID), listedKey(&Credential{ID: keyID})}
}

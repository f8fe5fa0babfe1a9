package op

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

const (
	keyPrefix          = "uk_"
	tokenPrefix        = "ut_"
	bookingTokenPrefix = "ub_"
)

// NewKey makes a secret for a key.
func NewKey() string { return keyPrefix + rand.Text() }

// NewToken names its ticket, so that checking it costs no read of its own.
func NewToken(ticketID int64) string {
	return tokenPrefix + strconv.FormatInt(ticketID, 36) + "_" + rand.Text()
}

// BookingTokens are those of a booking and of its ticket. They are worked out, so that booking again by externalId
// and checking in again can give the same ones, though only their hashes are stored.
func BookingTokens(b *queue.Branch, id int64) (ofBooking, ofTicket string) {
	token := func(prefix string) string {
		name := prefix + strconv.FormatInt(id, 36) + "_"
		mac := hmac.New(sha256.New, []byte(b.Secret))
		mac.Write([]byte(name))
		return name + hex.EncodeToString(mac.Sum(nil)[:16])
	}
	return token(bookingTokenPrefix), token(tokenPrefix)
}

func idInToken(prefix, token string) (int64, bool) {
	rest, isToken := strings.CutPrefix(token, prefix)
	digits, _, _ := strings.Cut(rest, "_")
	id, err := strconv.ParseInt(digits, 36, 64)
	return id, isToken && err == nil
}

// NewCustomerKey ends with its user's hash, so that a take can read the user's claims while the key is checked.
func NewCustomerKey(userID string) string { return NewKey() + "_" + store.UserHash(userID) }

// HolderOfKey is only a hint of what to read: the key's record says whose it is.
func HolderOfKey(key string) string {
	rest, ours := strings.CutPrefix(key, keyPrefix)
	if _, holder, _ := strings.Cut(rest, "_"); ours && len(holder) == len(store.UserHash("")) && IsHex(holder) {
		return holder
	}
	return ""
}

// IsHex reports whether text has the form of a hash, and so can safely go into a key of the table.
func IsHex(s string) bool { return s != "" && strings.Trim(s, "0123456789abcdef") == "" }

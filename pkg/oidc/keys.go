package oidc

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	gooidc "github.com/coreos/go-oidc/v3/oidc"
	"github.com/go-jose/go-jose/v4"
	"golang.org/x/time/rate"
)

// A token that no known key has signed is either forged or signed with a new key, and only a fetch can tell which.
// Anyone can send one, so such fetches are rationed.
const (
	keyFetchBurst = 3
	keyFetchEvery = 10 * time.Second
)

// keyring holds a provider's public keys.
type keyring struct {
	fetch func(context.Context) (*gooidc.StaticKeySet, error)
	now   func() time.Time
	known atomic.Pointer[gooidc.StaticKeySet]

	// turn lets one sign-in fetch at a time, and guards the fields below it.
	turn    chan struct{}
	ration  *rate.Limiter
	lastErr error
}

func newKeyring(fetch func(context.Context) (*gooidc.StaticKeySet, error), now func() time.Time) *keyring {
	k := &keyring{fetch: fetch, now: now, turn: make(chan struct{}, 1), ration: rate.NewLimiter(rate.Every(keyFetchEvery), keyFetchBurst)}
	k.known.Store(&gooidc.StaticKeySet{})
	return k
}

// verify returns a token's payload. The error is signin.ErrUnreachable if the keys were needed and could not be had.
// A token that came straight from the provider is outside the ration, so forged ones cannot keep staff out.
func (k *keyring) verify(ctx context.Context, raw string, fromProvider bool) ([]byte, error) {
	if payload, err := k.known.Load().VerifySignature(ctx, raw); err == nil {
		return payload, nil
	}
	select {
	case k.turn <- struct{}{}:
		defer func() { <-k.turn }()
	case <-ctx.Done():
		return nil, unreachable(ctx.Err())
	}
	// The sign-in that had the turn before may have fetched this token's key.
	payload, err := k.known.Load().VerifySignature(ctx, raw)
	if err == nil {
		return payload, nil
	}
	if fromProvider || k.ration.AllowN(k.now(), 1) {
		k.refresh(ctx)
	}
	if k.lastErr != nil {
		return nil, unreachable(k.lastErr)
	}
	return k.known.Load().VerifySignature(ctx, raw)
}

// refresh goes on if its caller hangs up, or callers could spend the ration on fetches that bring nothing.
func (k *keyring) refresh(ctx context.Context) {
	keys, err := k.fetch(context.WithoutCancel(ctx))
	k.lastErr = err
	if err == nil {
		k.known.Store(keys)
	}
}

func fetchKeys(ctx context.Context, address string) (*gooidc.StaticKeySet, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Cache-Control", "no-cache")
	response, err := providerClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, errors.New("the provider's keys: " + response.Status)
	}
	var published struct {
		Keys []json.RawMessage `json:"keys"`
	}
	if err := json.NewDecoder(response.Body).Decode(&published); err != nil {
		return nil, fmt.Errorf("the provider's keys: %w", err)
	}
	keys := &gooidc.StaticKeySet{}
	for _, text := range published.Keys {
		// RFC 7517 has a reader pass over the kinds of key that it does not know.
		var key jose.JSONWebKey
		if json.Unmarshal(text, &key) == nil && key.IsPublic() && key.Use != "enc" {
			keys.PublicKeys = append(keys.PublicKeys, key.Key)
		}
	}
	return keys, nil
}

package oidc

import (
	"context"
	"crypto"
	"crypto/ed25519"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	gooidc "github.com/coreos/go-oidc/v3/oidc"
	"github.com/go-jose/go-jose/v4"

	"github.com/usher/usher/pkg/signin"
)

// newKey gives a set of one key, and a token that it signed.
func newKey(t *testing.T) (*gooidc.StaticKeySet, string) {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	public, private, err := ed25519.GenerateKey(nil)
	must(err)
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.EdDSA, Key: private}, nil)
	must(err)
	signed, err := signer.Sign([]byte("{}"))
	must(err)
	token, err := signed.CompactSerialize()
	must(err)
	return &gooidc.StaticKeySet{PublicKeys: []crypto.PublicKey{public}}, token
}

func TestANewKeyCountsWhileTheOldKeysAreOnTheirWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		oldKeys, oldToken := newKey(t)
		newKeys, newToken := newKey(t)
		answers, fetches := make(chan *gooidc.StaticKeySet, 2), 0
		ring := newKeyring(func(context.Context) (*gooidc.StaticKeySet, error) {
			fetches++
			return <-answers, nil
		}, time.Now)
		tokens := []string{oldToken, newToken, newToken, newToken}
		results := make(chan error, len(tokens))
		for _, token := range tokens {
			go func() {
				_, err := ring.verify(t.Context(), token, false)
				results <- err
			}()
			// The first sign-in now waits for the provider, and each later one for the first.
			synctest.Wait()
		}
		answers <- oldKeys
		answers <- newKeys
		close(answers)
		for range tokens {
			if err := <-results; err != nil {
				t.Error(err)
			}
		}
		if fetches != 2 {
			t.Errorf("%d fetches, want one for each set of keys", fetches)
		}
	})
}

func TestAnOutageStaysAnOutageOnceTheRationIsSpent(t *testing.T) {
	keys, token := newKey(t)
	now, outage := time.Now(), errors.New("down")
	ring := newKeyring(func(context.Context) (*gooidc.StaticKeySet, error) { return keys, outage }, func() time.Time { return now })
	for range keyFetchBurst + 1 {
		if _, err := ring.verify(t.Context(), token, false); !errors.Is(err, signin.ErrUnreachable) {
			t.Fatalf("got %v", err)
		}
	}
	now, outage = now.Add(keyFetchEvery), nil
	if _, err := ring.verify(t.Context(), token, false); err != nil {
		t.Errorf("after the outage: %v", err)
	}
}

package oidc

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	gooidc "github.com/coreos/go-oidc/v3/oidc"

	"github.com/usher/usher/pkg/signin"
)

const (
	// keysTrustedFor bounds how long a key that the provider has withdrawn is still believed.
	keysTrustedFor   = 10 * time.Minute
	requestTimeout   = 4 * time.Second
	maxResponseBytes = 1 << 20
)

var publicKeyAlgorithms = []string{
	gooidc.RS256, gooidc.RS384, gooidc.RS512, gooidc.PS256, gooidc.PS384, gooidc.PS512,
	gooidc.ES256, gooidc.ES384, gooidc.ES512, gooidc.EdDSA,
}

// issuer is one provider and the clients whose tokens count. A nil issuer matches nothing.
type issuer struct {
	url     string
	clients []string
	now     func() time.Time

	last atomic.Pointer[discovery]
}

// discovery is what a provider said of itself at one time.
type discovery struct {
	provider *gooidc.Provider
	keys     *keyring
	at       time.Time
}

// signatureCheck is a function as a gooidc.KeySet.
type signatureCheck func(ctx context.Context, raw string) ([]byte, error)

func (check signatureCheck) VerifySignature(ctx context.Context, raw string) ([]byte, error) {
	return check(ctx, raw)
}

func newIssuer(address string, clients []string, now func() time.Time) (*issuer, error) {
	if address == "" && len(clients) == 0 {
		return nil, nil
	}
	if address == "" || len(clients) == 0 {
		return nil, errors.New("give both an issuer and a client id")
	}
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || strings.ContainsAny(address, "?#") || !private(u) {
		return nil, fmt.Errorf("the issuer %q must be an https URL with no query or fragment", address)
	}
	return &issuer{url: address, clients: clients, now: now}, nil
}

// private reports whether nobody on the way can change the keys that are fetched from u.
func private(u *url.URL) bool {
	ip, _ := netip.ParseAddr(u.Hostname())
	return u.Scheme == "https" || u.Scheme == "http" && (ip.IsLoopback() || u.Hostname() == "localhost")
}

// is allows for Google, which leaves the scheme out of some tokens. The verifier is stricter.
func (i *issuer) is(claimed string) bool {
	return i != nil && (claimed == i.url || "https://"+claimed == i.url)
}

// serves reports whether a verified token is for one of our clients. A token with several
// audiences must also have been issued to that client.
func (i *issuer) serves(token *gooidc.IDToken, party string) bool {
	return i.is(token.Issuer) && slices.ContainsFunc(i.clients, func(client string) bool {
		return slices.Contains(token.Audience, client) && (len(token.Audience) == 1 || party == client)
	})
}

func (i *issuer) discover(ctx context.Context) (*discovery, error) {
	if last := i.last.Load(); last != nil && i.now().Sub(last.at) < keysTrustedFor {
		return last, nil
	}
	provider, err := gooidc.NewProvider(withClient(ctx), i.url)
	if err != nil {
		return nil, unreachable(err)
	}
	var described struct {
		KeysURL string `json:"jwks_uri"`
	}
	if err := provider.Claims(&described); err != nil {
		return nil, unreachable(err)
	}
	fetch := func(ctx context.Context) (*gooidc.StaticKeySet, error) { return fetchKeys(ctx, described.KeysURL) }
	found := &discovery{provider, newKeyring(fetch, i.now), i.now()}
	i.last.Store(found)
	return found, nil
}

// verify checks signature, issuer and time. The audience is left to serves.
func (i *issuer) verify(ctx context.Context, raw string, fromProvider bool) (*gooidc.IDToken, error) {
	found, err := i.discover(ctx)
	if err != nil {
		return nil, err
	}
	// The verifier keeps only the text of this error, and an outage must be told from a bad signature.
	var keysErr error
	keys := signatureCheck(func(ctx context.Context, raw string) (payload []byte, _ error) {
		payload, keysErr = found.keys.verify(ctx, raw, fromProvider)
		return payload, keysErr
	})
	token, err := gooidc.NewVerifier(i.url, keys, &gooidc.Config{
		SkipClientIDCheck: true, Now: i.now, SupportedSigningAlgs: publicKeyAlgorithms,
	}).Verify(ctx, raw)
	if err == nil {
		return token, nil
	}
	if errors.Is(keysErr, signin.ErrUnreachable) {
		return nil, keysErr
	}
	if _, expired := errors.AsType[*gooidc.TokenExpiredError](err); expired {
		return nil, rejected("the token has expired")
	}
	return nil, rejected("the token is not signed by its issuer, or is not valid yet")
}

// claimedIssuer reads a token without trusting it, only to choose whose keys to check it with.
func claimedIssuer(raw string) (string, error) {
	var claims struct {
		Issuer string `json:"iss"`
	}
	if parts := strings.Split(raw, "."); len(parts) == 3 {
		payload, err := base64.RawURLEncoding.DecodeString(parts[1])
		if err == nil && json.Unmarshal(payload, &claims) == nil {
			return claims.Issuer, nil
		}
	}
	return "", rejected("idToken is not a JSON Web Token")
}

var providerClient = &http.Client{Timeout: requestTimeout, Transport: boundedTransport{}}

func withClient(ctx context.Context) context.Context {
	return gooidc.ClientContext(ctx, providerClient)
}

// boundedTransport caps an answer's size, and makes a provider's own failure a failure to reach it.
type boundedTransport struct{}

func (boundedTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(r)
	if err != nil {
		return nil, err
	}
	if response.StatusCode >= http.StatusInternalServerError || response.StatusCode == http.StatusTooManyRequests {
		return nil, errors.Join(fmt.Errorf("the provider answered %s", response.Status), response.Body.Close())
	}
	response.Body = http.MaxBytesReader(nil, response.Body, maxResponseBytes)
	return response, nil
}

// Package oidctest is an OpenID Connect provider on loopback, for tests.
package oidctest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"golang.org/x/oauth2"
)

// ClientID is the audience of the issuer's tokens.
const ClientID = "usher-staff"

// Issuer serves discovery, keys and the code flow with PKCE.
type Issuer struct {
	URL string
	// Down makes every request fail.
	Down atomic.Bool
	// KeyFetches counts the requests for its keys.
	KeyFetches atomic.Int64
	// UserInfo, if set, answers at the UserInfo endpoint.
	UserInfo atomic.Pointer[http.HandlerFunc]

	t       testing.TB
	mu      sync.Mutex
	key     jose.JSONWebKey
	subject string
	claims  map[string]any
	codes   map[string]url.Values
}

// NewIssuer starts an issuer that stops with the test.
func NewIssuer(t testing.TB) *Issuer {
	t.Helper()
	i := &Issuer{t: t, codes: map[string]url.Values{}}
	i.Rotate()
	mux := http.NewServeMux()
	mux.HandleFunc("GET /.well-known/openid-configuration", i.describe)
	mux.HandleFunc("GET /keys", i.publish)
	mux.HandleFunc("GET /authorize", i.authorize)
	mux.HandleFunc("POST /token", i.redeem)
	mux.HandleFunc("GET /userinfo", i.inform)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if i.Down.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		i.mu.Lock()
		defer i.mu.Unlock()
		mux.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	i.URL = server.URL
	return i
}

// Rotate makes a new signing key and withdraws the old one.
func (i *Issuer) Rotate() {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	i.check(err)
	i.mu.Lock()
	defer i.mu.Unlock()
	i.key = jose.JSONWebKey{Key: key, KeyID: rand.Text(), Algorithm: string(jose.ES256), Use: "sig"}
}

// SignInAs sets whom the code flow signs in.
func (i *Issuer) SignInAs(subject string, claims map[string]any) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.subject, i.claims = subject, claims
}

// Token signs an ID token that is good for an hour. The claims override the usual ones.
func (i *Issuer) Token(subject string, claims map[string]any) string {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.sign(subject, claims)
}

func (i *Issuer) sign(subject string, claims map[string]any) string {
	now := time.Now()
	all := map[string]any{"iss": i.URL, "sub": subject, "aud": ClientID, "iat": now.Unix(), "exp": now.Add(time.Hour).Unix()}
	maps.Copy(all, claims)
	payload, err := json.Marshal(all)
	i.check(err)
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.ES256, Key: i.key}, nil)
	i.check(err)
	signed, err := signer.Sign(payload)
	i.check(err)
	token, err := signed.CompactSerialize()
	i.check(err)
	return token
}

func (i *Issuer) describe(w http.ResponseWriter, _ *http.Request) {
	i.check(json.NewEncoder(w).Encode(map[string]any{
		"issuer":                 i.URL,
		"authorization_endpoint": i.URL + "/authorize",
		"token_endpoint":         i.URL + "/token",
		"userinfo_endpoint":      i.URL + "/userinfo",
		"jwks_uri":               i.URL + "/keys",
		// Some real providers list "none" too. It must not be believed.
		"id_token_signing_alg_values_supported": []string{"ES256", "none"},
	}))
}

func (i *Issuer) publish(w http.ResponseWriter, _ *http.Request) {
	i.KeyFetches.Add(1)
	// Some real providers publish kinds of key that few can read. The others must still count.
	unknown := map[string]string{"kty": "EC", "crv": "secp256k1"}
	i.check(json.NewEncoder(w).Encode(map[string]any{"keys": []any{unknown, i.key.Public()}}))
}

func (i *Issuer) inform(w http.ResponseWriter, r *http.Request) {
	if answer := i.UserInfo.Load(); answer != nil {
		(*answer)(w, r)
		return
	}
	http.NotFound(w, r)
}

func (i *Issuer) authorize(w http.ResponseWriter, r *http.Request) {
	asked := r.URL.Query()
	if asked.Get("client_id") != ClientID || asked.Get("response_type") != "code" || asked.Get("code_challenge_method") != "S256" {
		http.Error(w, `{"error":"invalid_request"}`, http.StatusBadRequest)
		return
	}
	code := rand.Text()
	i.codes[code] = asked
	back := url.Values{"code": {code}, "state": {asked.Get("state")}}
	http.Redirect(w, r, asked.Get("redirect_uri")+"?"+back.Encode(), http.StatusFound)
}

func (i *Issuer) redeem(w http.ResponseWriter, r *http.Request) {
	asked, known := i.codes[r.PostFormValue("code")]
	delete(i.codes, r.PostFormValue("code"))
	if !known || r.PostFormValue("redirect_uri") != asked.Get("redirect_uri") ||
		oauth2.S256ChallengeFromVerifier(r.PostFormValue("code_verifier")) != asked.Get("code_challenge") {
		w.WriteHeader(http.StatusBadRequest)
		i.check(json.NewEncoder(w).Encode(map[string]string{"error": "invalid_grant"}))
		return
	}
	claims := map[string]any{"nonce": asked.Get("nonce")}
	maps.Copy(claims, i.claims)
	i.check(json.NewEncoder(w).Encode(map[string]string{
		"access_token": rand.Text(), "token_type": "Bearer", "id_token": i.sign(i.subject, claims),
	}))
}

// Code goes through the provider's page as a browser would, and returns the code that it sends back.
func (i *Issuer) Code(redirectURI, verifier, nonce string) string {
	query := url.Values{
		"client_id": {ClientID}, "response_type": {"code"}, "redirect_uri": {redirectURI}, "nonce": {nonce},
		"code_challenge": {oauth2.S256ChallengeFromVerifier(verifier)}, "code_challenge_method": {"S256"},
	}
	answer := httptest.NewRecorder()
	i.mu.Lock()
	defer i.mu.Unlock()
	i.authorize(answer, httptest.NewRequestWithContext(i.t.Context(), http.MethodGet, "/authorize?"+query.Encode(), nil))
	back, err := url.Parse(answer.Header().Get("Location"))
	i.check(err)
	return back.Query().Get("code")
}

func (i *Issuer) check(err error) {
	if err != nil {
		i.t.Errorf("loopback issuer: %v", err)
	}
}

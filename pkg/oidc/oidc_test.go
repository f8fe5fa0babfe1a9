package oidc_test

import (
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/usher/usher/pkg/oidc"
	"github.com/usher/usher/pkg/oidc/oidctest"
	"github.com/usher/usher/pkg/signin"
)

type claims = map[string]any

func provider(t *testing.T, staff *oidctest.Issuer, c oidc.Config) *oidc.Provider {
	t.Helper()
	c.Issuer, c.ClientID = staff.URL, oidctest.ClientID
	p, err := oidc.New(c)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestClaimsBecomeGrants(t *testing.T) {
	issuer := oidctest.NewIssuer(t)
	want := signin.Identity{UserID: issuer.URL + "#u1", Name: "Window staff", Grants: []signin.Grant{{Role: "clerk", BranchID: 1001}}}
	for name, c := range map[string]claims{
		"":                          {"groups": []any{"canteen", 7, "usher:clerk:1001"}, "roles": "usher:admin"},
		"cognito:groups":            {"cognito:groups": "usher:clerk:1001", "groups": "usher:admin"},
		"realm_access.roles":        {"realm_access": claims{"roles": []string{"usher:clerk:1001"}}},
		"https://example.com/roles": {"https://example.com/roles": []string{"usher:clerk:1001", "x usher:admin"}},
	} {
		c["name"] = want.Name
		got, err := provider(t, issuer, oidc.Config{RolesClaim: name}).Identify(t.Context(), signin.Proof{IDToken: issuer.Token("u1", c)})
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("claim %q gives %+v, %v", name, got, err)
		}
	}
}

func TestBadTokensAreRejected(t *testing.T) {
	issuer, stranger := oidctest.NewIssuer(t), oidctest.NewIssuer(t)
	p := provider(t, issuer, oidc.Config{})
	good := strings.Split(issuer.Token("u1", nil), ".")
	other := strings.Split(issuer.Token("u2", nil), ".")
	header := func(alg string) string { return base64.RawURLEncoding.EncodeToString([]byte(`{"alg":"` + alg + `"}`)) }
	for name, c := range map[string]struct{ token, why string }{
		"wrong audience":  {issuer.Token("u1", claims{"aud": "payroll"}), "audience"},
		"another party":   {issuer.Token("u1", claims{"aud": []string{"payroll", oidctest.ClientID}, "azp": "payroll"}), "audience"},
		"expired":         {issuer.Token("u1", claims{"exp": time.Now().Add(-time.Second).Unix()}), "expired"},
		"no expiry":       {issuer.Token("u1", claims{"exp": 0}), "expired"},
		"not yet valid":   {issuer.Token("u1", claims{"nbf": time.Now().Add(time.Hour).Unix()}), "not valid yet"},
		"no subject":      {issuer.Token("", nil), "subject"},
		"unknown issuer":  {stranger.Token("u1", nil), "issuer"},
		"another's key":   {stranger.Token("u1", claims{"iss": issuer.URL}), "not signed"},
		"alg none":        {header("none") + "." + good[1] + ".", "not signed"},
		"alg HS256":       {header("HS256") + "." + good[1] + "." + good[2], "not signed"},
		"changed payload": {good[0] + "." + other[1] + "." + good[2], "not signed"},
		"not a token":     {"hello", "JSON Web Token"},
	} {
		_, err := p.Identify(t.Context(), signin.Proof{IDToken: c.token})
		if !errors.Is(err, signin.ErrRejected) || !strings.Contains(err.Error(), c.why) {
			t.Errorf("%s: got %v, want a rejection that says %q", name, err, c.why)
		}
	}
}

func TestRotatedKeys(t *testing.T) {
	issuer, now := oidctest.NewIssuer(t), time.Now()
	p := provider(t, issuer, oidc.Config{Now: func() time.Time { return now }})
	expect := func(step, token string, want error) {
		t.Helper()
		if _, err := p.Identify(t.Context(), signin.Proof{IDToken: token}); !errors.Is(err, want) {
			t.Fatalf("%s: got %v, want %v", step, err, want)
		}
	}
	first := issuer.Token("u1", nil)
	expect("the first key", first, nil)
	issuer.Rotate()
	second := issuer.Token("u1", nil)
	expect("a new key counts at once", second, nil)
	issuer.Rotate()
	now = now.Add(10 * time.Minute)
	expect("a withdrawn key, though no newer token has come", second, signin.ErrRejected)
	expect("the first key, withdrawn", first, signin.ErrRejected)
}

func TestBadTokensHaveARationOfKeyFetches(t *testing.T) {
	issuer, stranger, now := oidctest.NewIssuer(t), oidctest.NewIssuer(t), time.Now()
	p := provider(t, issuer, oidc.Config{Now: func() time.Time { return now }})
	expect := func(step string, proof signin.Proof, want error, fetches int64) {
		t.Helper()
		if _, err := p.Identify(t.Context(), proof); !errors.Is(err, want) || issuer.KeyFetches.Load() != fetches {
			t.Fatalf("%s: got %v after %d fetches, want %v after %d", step, err, issuer.KeyFetches.Load(), want, fetches)
		}
	}
	good := func() signin.Proof { return signin.Proof{IDToken: issuer.Token("u1", nil)} }
	for n := range int64(20) {
		stranger.Rotate()
		expect("a forged token", signin.Proof{IDToken: stranger.Token("u1", claims{"iss": issuer.URL})}, signin.ErrRejected, min(n+1, 3))
	}
	expect("a good token meanwhile", good(), nil, 3)

	issuer.Rotate()
	expect("a new key, with the ration spent", good(), signin.ErrRejected, 3)
	now = now.Add(10 * time.Second)
	expect("the new key, ten seconds later", good(), nil, 4)

	issuer.Rotate()
	issuer.SignInAs("u1", nil)
	expect("a new key in the code flow, with the ration spent", codeFrom(issuer), nil, 5)
}

func codeFrom(issuer *oidctest.Issuer) signin.Proof {
	proof := signin.Proof{CodeVerifier: strings.Repeat("v", 43), RedirectURI: "http://127.0.0.1/sign-in", Nonce: "n1"}
	proof.Code = issuer.Code(proof.RedirectURI, proof.CodeVerifier, proof.Nonce)
	return proof
}

func TestUserInfoGivesWhatTheTokenLacks(t *testing.T) {
	const admin = `{"sub":"u1","name":"Ana","groups":["usher:admin"]}`
	clerk, asClerk := claims{"groups": "usher:clerk:7"}, []signin.Grant{{Role: "clerk", BranchID: 7}}
	for name, c := range map[string]struct {
		token  claims
		status int
		info   string
		name   string
		grants []signin.Grant
		err    error
	}{
		"roles and name":           {nil, 200, admin, "Ana", []signin.Grant{{Role: "admin"}}, nil},
		"the token's roles stand":  {clerk, 200, admin, "Ana", asClerk, nil},
		"about someone else":       {nil, 200, strings.Replace(admin, "u1", "u2", 1), "u1", nil, nil},
		"refused":                  {nil, 403, admin, "u1", nil, nil},
		"down, and roles needed":   {nil, 503, "", "", nil, signin.ErrUnreachable},
		"down, and only a name is": {clerk, 503, "", "u1", asClerk, nil},
	} {
		issuer := oidctest.NewIssuer(t)
		issuer.SignInAs("u1", c.token)
		issuer.UserInfo.Store(new(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.info)
		})))
		got, err := provider(t, issuer, oidc.Config{}).Identify(t.Context(), codeFrom(issuer))
		if !errors.Is(err, c.err) || got.Name != c.name || !reflect.DeepEqual(got.Grants, c.grants) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestAnOutageIsNotARejection(t *testing.T) {
	issuer := oidctest.NewIssuer(t)
	p := provider(t, issuer, oidc.Config{})
	issuer.Down.Store(true)
	if _, err := p.Flow(t.Context()); !errors.Is(err, signin.ErrUnreachable) {
		t.Errorf("discovery: %v", err)
	}
	issuer.Down.Store(false)
	if flow, err := p.Flow(t.Context()); err != nil || flow.AuthorizationEndpoint != issuer.URL+"/authorize" {
		t.Fatalf("after the outage: %+v, %v", flow, err)
	}
	issuer.Down.Store(true)
	for _, proof := range []signin.Proof{{IDToken: issuer.Token("u1", nil)}, {Code: "c"}} {
		if _, err := p.Identify(t.Context(), proof); !errors.Is(err, signin.ErrUnreachable) {
			t.Errorf("code %q: %v", proof.Code, err)
		}
	}
}

func TestACustomersTokenGivesNoStaffRole(t *testing.T) {
	staff, public := oidctest.NewIssuer(t), oidctest.NewIssuer(t)
	for _, issuer := range []*oidctest.Issuer{public, staff} {
		p := provider(t, staff, oidc.Config{CustomerIssuer: issuer.URL, CustomerClientIDs: []string{"ios, android"}})
		got, err := p.Identify(t.Context(), signin.Proof{IDToken: issuer.Token("u1", claims{"aud": "android", "groups": "usher:admin"})})
		if err != nil || got.UserID != issuer.URL+"#u1" || !reflect.DeepEqual(got.Grants, []signin.Grant{{Role: "customer"}}) {
			t.Errorf("got %+v, %v", got, err)
		}
		_, err = p.Identify(t.Context(), signin.Proof{IDToken: public.Token("u1", claims{"groups": "usher:admin"})})
		if !errors.Is(err, signin.ErrRejected) {
			t.Errorf("the customers' issuer named the staff client: %v", err)
		}
	}
}

func TestCodeFlow(t *testing.T) {
	issuer := oidctest.NewIssuer(t)
	issuer.SignInAs("u1", claims{"groups": "usher:admin"})
	p := provider(t, issuer, oidc.Config{})
	spent := codeFrom(issuer)
	if got, err := p.Identify(t.Context(), spent); err != nil || !reflect.DeepEqual(got.Grants, []signin.Grant{{Role: "admin"}}) {
		t.Fatalf("got %+v, %v", got, err)
	}
	verifier, nonce := codeFrom(issuer), codeFrom(issuer)
	verifier.CodeVerifier, nonce.Nonce = strings.Repeat("w", 43), "n2"
	for name, proof := range map[string]signin.Proof{"spent code": spent, "wrong verifier": verifier, "wrong nonce": nonce} {
		if _, err := p.Identify(t.Context(), proof); !errors.Is(err, signin.ErrRejected) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for want, c := range map[string]oidc.Config{
		"staff sign-in: give both":    {Issuer: "https://id.example.com"},
		"customer sign-in: give both": {CustomerClientIDs: []string{"ios"}},
		"must be an https URL":        {Issuer: "http://id.example.com", ClientID: "c"},
		"no query or fragment":        {Issuer: "https://id.example.com#a", ClientID: "c"},
	} {
		if _, err := oidc.New(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

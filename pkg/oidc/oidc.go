// Package oidc verifies OpenID Connect sign-ins of staff and of customers.
package oidc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	gooidc "github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/usher/usher/pkg/signin"
)

// Defaults of Config.
const (
	DefaultRolesClaim = "groups"
	DefaultScope      = "openid profile email"
)

// Config names the providers. Either may be left out, and both may be the same one.
type Config struct {
	// Issuer, ClientID and ClientSecret are the staff's. A public client has no secret.
	Issuer, ClientID, ClientSecret string
	Scope                          string
	// RolesClaim must be a claim that only the provider's administrator can set.
	RolesClaim string

	CustomerIssuer    string
	CustomerClientIDs []string

	Now func() time.Time
}

// Provider is a signin.Provider. It makes no request until the first sign-in.
type Provider struct {
	config           Config
	staff, customers *issuer
}

// New checks the settings.
func New(c Config) (*Provider, error) {
	c.Scope = cmp.Or(c.Scope, DefaultScope)
	c.RolesClaim = cmp.Or(c.RolesClaim, DefaultRolesClaim)
	c.CustomerClientIDs = strings.Fields(strings.ReplaceAll(strings.Join(c.CustomerClientIDs, " "), ",", " "))
	if c.Now == nil {
		c.Now = time.Now
	}
	staff, err := newIssuer(c.Issuer, strings.Fields(c.ClientID), c.Now)
	if err != nil {
		return nil, fmt.Errorf("staff sign-in: %w", err)
	}
	customers, err := newIssuer(c.CustomerIssuer, c.CustomerClientIDs, c.Now)
	if err != nil {
		return nil, fmt.Errorf("customer sign-in: %w", err)
	}
	return &Provider{config: c, staff: staff, customers: customers}, nil
}

// Flow implements signin.Provider.
func (p *Provider) Flow(ctx context.Context) (signin.Flow, error) {
	if p.staff == nil {
		return signin.Flow{}, nil
	}
	found, err := p.staff.discover(ctx)
	if err != nil {
		return signin.Flow{}, err
	}
	return signin.Flow{
		Enabled:               true,
		AuthorizationEndpoint: found.provider.Endpoint().AuthURL,
		ClientID:              p.config.ClientID,
		Scope:                 p.config.Scope,
	}, nil
}

// Identify implements signin.Provider.
func (p *Provider) Identify(ctx context.Context, proof signin.Proof) (signin.Identity, error) {
	raw := proof.IDToken
	var access *oauth2.Token
	if proof.Code != "" {
		var err error
		if raw, access, err = p.exchange(ctx, proof); err != nil {
			return signin.Identity{}, err
		}
	}
	token, err := p.verify(ctx, raw, access != nil)
	if err != nil {
		return signin.Identity{}, err
	}
	if proof.Nonce != "" && proof.Nonce != token.Nonce {
		return signin.Identity{}, rejected("the token's nonce is not this sign-in's")
	}
	return p.identity(ctx, token, access)
}

func (p *Provider) verify(ctx context.Context, raw string, fromProvider bool) (*gooidc.IDToken, error) {
	claimed, err := claimedIssuer(raw)
	if err != nil {
		return nil, err
	}
	for _, i := range []*issuer{p.staff, p.customers} {
		if i.is(claimed) {
			return i.verify(ctx, raw, fromProvider)
		}
	}
	return nil, rejected("the token's issuer is not one that this hall trusts")
}

// identity reads a verified token. Only the code flow has an access token.
func (p *Provider) identity(ctx context.Context, token *gooidc.IDToken, access *oauth2.Token) (signin.Identity, error) {
	var claims map[string]any
	if err := token.Claims(&claims); err != nil || token.Subject == "" {
		return signin.Identity{}, rejected("the token names no subject")
	}
	party, _ := claims["azp"].(string)
	forStaff, forCustomers := p.staff.serves(token, party), p.customers.serves(token, party)
	if !forStaff && !forCustomers {
		return signin.Identity{}, rejected("the token's audience is another application")
	}
	if forStaff && access != nil {
		var err error
		if claims, err = p.addUserInfo(ctx, claims, access); err != nil {
			return signin.Identity{}, err
		}
	}
	who := signin.Identity{Name: cmp.Or(nameIn(claims), token.Subject)}
	if forCustomers {
		who.UserID = p.customers.url + "#" + token.Subject
		who.Grants = []signin.Grant{{Role: signin.Customer}}
	}
	// Roles are read from the staff client's tokens alone, whatever a customer's token claims.
	if forStaff {
		who.UserID = p.staff.url + "#" + token.Subject
		who.Grants = append(who.Grants, grants(claims, p.config.RolesClaim)...)
	}
	return who, nil
}

func nameIn(claims map[string]any) string {
	for _, claim := range []string{"name", "preferred_username", "email"} {
		if name, _ := claims[claim].(string); name != "" {
			return name
		}
	}
	return ""
}

func grants(claims map[string]any, name string) []signin.Grant {
	var groups []string
	switch value := lookUp(claims, name).(type) {
	case string:
		// One string is one group: a name with a space or a comma in it must not pass for two.
		groups = []string{value}
	case []any:
		for _, v := range value {
			if group, ok := v.(string); ok {
				groups = append(groups, group)
			}
		}
	}
	var held []signin.Grant
	for _, group := range groups {
		if g, ok := signin.ParseGrant(group); ok && !slices.Contains(held, g) {
			held = append(held, g)
		}
	}
	return held
}

// lookUp takes the name whole, as in "https://example.com/roles", or else as a path, as in "realm_access.roles".
func lookUp(claims map[string]any, name string) any {
	if value, ok := claims[name]; ok {
		return value
	}
	outer, rest, _ := strings.Cut(name, ".")
	if inner, ok := claims[outer].(map[string]any); ok {
		return lookUp(inner, rest)
	}
	return nil
}

func rejected(why string) error { return fmt.Errorf("%w: %s", signin.ErrRejected, why) }

func unreachable(cause error) error { return errors.Join(signin.ErrUnreachable, cause) }

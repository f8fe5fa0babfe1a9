package oidc

import (
	"context"
	"errors"
	"maps"
	"net/url"

	"golang.org/x/oauth2"
)

// addUserInfo adds to an ID token's claims from the provider's UserInfo endpoint, if they lack the roles or a name.
// A provider that follows OpenID Connect to the letter puts both there alone.
func (p *Provider) addUserInfo(ctx context.Context, claims map[string]any, access *oauth2.Token) (map[string]any, error) {
	hasRoles := lookUp(claims, p.config.RolesClaim) != nil
	if hasRoles && nameIn(claims) != "" {
		return claims, nil
	}
	found, err := p.staff.discover(ctx)
	if err != nil {
		return nil, err
	}
	info, err := found.provider.UserInfo(withClient(ctx), oauth2.StaticTokenSource(access))
	if _, down := errors.AsType[*url.Error](err); down && !hasRoles {
		return nil, unreachable(err)
	}
	// The endpoint is optional, and its answer counts only if it is about the token's subject.
	var all map[string]any
	if err != nil || info.Subject != claims["sub"] || info.Claims(&all) != nil {
		return claims, nil //nolint:nilerr // The token's own claims stand.
	}
	maps.Copy(all, claims)
	return all, nil
}

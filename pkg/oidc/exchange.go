package oidc

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/oauth2"

	"github.com/usher/usher/pkg/signin"
)

// exchange trades a code for its ID token and access token. The server does this, not the page, so that the pages
// call no other host and a provider that insists on a client secret works too.
func (p *Provider) exchange(ctx context.Context, proof signin.Proof) (string, *oauth2.Token, error) {
	if p.staff == nil {
		return "", nil, rejected("staff sign-in is not set up")
	}
	found, err := p.staff.discover(ctx)
	if err != nil {
		return "", nil, err
	}
	client := oauth2.Config{
		ClientID:     p.config.ClientID,
		ClientSecret: p.config.ClientSecret,
		Endpoint:     found.provider.Endpoint(),
		RedirectURL:  proof.RedirectURI,
	}
	// A code is good once, and guessing at the style could spend it.
	if client.ClientSecret == "" {
		client.Endpoint.AuthStyle = oauth2.AuthStyleInParams
	}
	answer, err := client.Exchange(withClient(ctx), proof.Code, oauth2.VerifierOption(proof.CodeVerifier))
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		return "", nil, rejected(fmt.Sprintf("the provider refused the code (%.40s)", refusal.ErrorCode))
	}
	if err != nil {
		return "", nil, unreachable(err)
	}
	raw, _ := answer.Extra("id_token").(string)
	if raw == "" {
		return "", nil, rejected("the provider gave no ID token; the scope must include openid")
	}
	return raw, answer, nil
}

package access

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/signin"
	"github.com/usher/usher/pkg/wire"
)

const (
	// signedInSeconds covers a shift. It is also how long a role outlives its removal at the provider.
	signedInSeconds  = 12 * 60 * 60
	signInsPerMinute = 120
	// These are the bounds of wire.NewKey.
	maxSignedInUserID = 256
	maxSignedInName   = 100
)

// OIDCFlow tells a browser where staff sign in, if anywhere.
func (room Room) OIDCFlow(ctx context.Context, _ *op.Request, _ *wire.Nothing) (signin.Flow, error) {
	if room.SignIn == nil {
		return signin.Flow{}, nil
	}
	flow, err := room.SignIn.Flow(ctx)
	return flow, room.signInRefusal(err)
}

// OIDCSignIn trades a sign-in for a key that expires.
func (room Room) OIDCSignIn(ctx context.Context, req *op.Request, in *wire.OIDCSignIn) (*wire.Key, error) {
	if err := checkProof(in); err != nil {
		return nil, err
	}
	if room.SignIn == nil {
		return nil, refusal.Unauthorized("refusal.noProvider")
	}
	// A code is good once, so the provider is asked once however often the commit is tried, and not at all for a replay.
	identify := sync.OnceValues(func() (signin.Identity, error) {
		return room.SignIn.Identify(ctx, signin.Proof{
			IDToken: in.IDToken, Code: in.Code, CodeVerifier: in.CodeVerifier, RedirectURI: in.RedirectURI, Nonce: in.Nonce,
		})
	})
	return op.Change(ctx, room.Core, req, op.NoPlan, func(o *op.Op) (*wire.Key, error) {
		if err := o.LimitRate("oidc "+req.Client, signInsPerMinute); err != nil {
			return nil, err
		}
		who, err := identify()
		if err != nil {
			return nil, room.signInRefusal(err)
		}
		return signIn(o, who, in.BranchID)
	})
}

func checkProof(in *wire.OIDCSignIn) error {
	switch {
	case (in.IDToken == "") == (in.Code == ""):
		return refusal.Invalid("idToken", "refusal.eitherThisOrCode")
	case in.Code != "" && in.CodeVerifier == "":
		return refusal.Required("codeVerifier")
	case in.Code != "" && in.RedirectURI == "":
		return refusal.Required("redirectUri")
	}
	return nil
}

func signIn(o *op.Op, who signin.Identity, branchID int64) (*wire.Key, error) {
	grant, ok := who.Choose(branchID)
	if !ok {
		return nil, refusal.Forbidden("setup.accountHasNoRole")
	}
	if len(who.UserID) > maxSignedInUserID {
		return nil, refusal.Forbidden("refusal.subjectTooLong", "count", maxSignedInUserID)
	}
	key := wire.NewKey{Role: queue.Role(grant.Role), BranchID: grant.BranchID, UserID: who.UserID, ExpiresInSeconds: signedInSeconds}
	// A key's name goes into history, where a customer's has no place.
	if key.Role != queue.Customer {
		key.Name = fmt.Sprintf("%.*s", maxSignedInName, who.Name)
	}
	return mint(o, key, ""), nil
}

func (room Room) signInRefusal(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, signin.ErrRejected):
		why := strings.TrimPrefix(err.Error(), signin.ErrRejected.Error()+": ")
		return refusal.Unauthorized("refusal.signInRejected", "why", why)
	}
	room.Core.Log.Error("sign-in", "cause", err)
	return refusal.Unavailable()
}

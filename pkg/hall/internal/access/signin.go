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
		return nil, refusal.Unauthorized("this hall has no OpenID Connect provider", "未配置 OpenID Connect 登录")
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
		return refusal.Invalid("idToken", "give either this or code", "idToken 与 code 须且只须提供一个")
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
		return nil, refusal.Forbidden("this account has no role here; an administrator can add it to a group such as usher:clerk:1001",
			"此账号在这里没有角色，请管理员将其加入 usher:clerk:1001 之类的用户组")
	}
	if len(who.UserID) > maxSignedInUserID {
		return nil, refusal.Forbidden("issuer and subject together exceed %d bytes", "签发方与用户标识合计超过 %d 字节", maxSignedInUserID)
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
		return refusal.Unauthorized("the sign-in was rejected: %s", "登录未通过验证：%s", why)
	}
	room.Core.Log.Error("sign-in", "cause", err)
	return refusal.Unavailable()
}

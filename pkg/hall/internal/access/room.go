// Package access makes, lists and revokes keys, and trades sign-ins for them.
package access

import (
	"context"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/signin"
)

// Room has the package's operations, and what they need.
type Room struct {
	Core *op.Core
	// SignIn is nil without an OpenID Connect provider.
	SignIn signin.Provider
	// OpenID trades a wx.login code; it is nil without a mini-program.
	OpenID func(ctx context.Context, code string) (string, error)
}

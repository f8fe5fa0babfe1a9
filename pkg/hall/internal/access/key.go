package access

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// mints lists whose keys each role may make and revoke. An admin may anyone's.
var mints = map[queue.Role][]queue.Role{
	queue.Manager: {queue.Display, queue.Kiosk, queue.Clerk},
	queue.App:     {queue.Customer},
}

// allowMinting passes a caller who may make or revoke a key of that role and scope.
func allowMinting(o *op.Op, role queue.Role, scope queue.Scope) error {
	err := o.AllowRole(queue.Manager, queue.App)
	// For a key of every branch, its role gives the clearer refusal.
	if _, ofOneBranch := scope.Branch(); ofOneBranch {
		err = o.Allow(scope, queue.Manager, queue.App)
	}
	if err != nil {
		return err
	}
	if own := o.Caller.Role; own != queue.Admin && !slices.Contains(mints[own], role) {
		return refusal.Forbidden("setup.mayNotManageKeys", "own", own, "role", role).In("role")
	}
	return nil
}

// CreateKey makes a key, and shows it this once.
func (room Room) CreateKey(ctx context.Context, req *op.Request, in *wire.NewKey) (*wire.Key, error) {
	return op.Change(ctx, room.Core, req, op.NoPlan, func(o *op.Op) (*wire.Key, error) {
		wanted, scope := *in, o.ScopeAsked(in.BranchID)
		wanted.BranchID, _ = scope.Branch()
		if err := allowMinting(o, wanted.Role, scope); err != nil {
			return nil, err
		}
		if err := checkNewKey(o, wanted); err != nil {
			return nil, err
		}
		return mint(o, wanted, ""), nil
	})
}

// checkNewKey refuses a key that would look narrower or wider than it is.
func checkNewKey(o *op.Op, k wire.NewKey) error {
	ofBranch := slices.Contains([]queue.Role{queue.Manager, queue.Clerk, queue.Kiosk, queue.Display}, k.Role)
	switch {
	case ofBranch && k.BranchID == 0:
		return refusal.Required("branchId")
	case !ofBranch && k.BranchID != 0:
		return refusal.Invalid("branchId", "setup.keyHasNoBranch", "role", k.Role)
	case k.Role == queue.Customer && k.UserID == "":
		return refusal.Required("userId")
	case k.Role != queue.Customer && k.UserID != "":
		return refusal.Invalid("userId", "setup.onlyCustomerKeys")
	case ofBranch:
		_, err := o.Branch(k.BranchID)
		return err
	}
	return nil
}

// mint stores a key without asking who wants it. It makes up the secret if that is "".
func mint(o *op.Op, k wire.NewKey, secret string) *wire.Key {
	c := &store.Credential{Role: k.Role, Name: cmp.Or(strings.TrimSpace(k.Name), string(k.Role)), BranchID: k.BranchID, UserID: k.UserID}
	if k.ExpiresInSeconds > 0 {
		c.ExpiresMs = o.NowMs + int64(k.ExpiresInSeconds)*1000
	}
	if secret == "" && k.Role == queue.Customer {
		secret = op.NewCustomerKey(k.UserID)
	}
	secret = cmp.Or(secret, op.NewKey())
	o.Tx.AddCredential(secret, c)
	shown := keyView(o, c)
	shown.Key = secret
	return &shown
}

func keyView(o *op.Op, c *store.Credential) wire.Key {
	clock := &queue.Description{TimeZone: "UTC"}
	if c.BranchID != 0 {
		if b, _ := o.Tx.Branch(c.BranchID); b != nil {
			clock = &b.Description
		}
	}
	return wire.Key{
		KeyID: c.ID, Role: c.Role, Name: c.Name, BranchID: c.BranchID, UserID: c.UserID,
		CreateTime: clock.Time(c.CreatedMs), ExpireTime: clock.Time(c.ExpiresMs),
	}
}

// ListKeys lists keys without their secrets.
func (room Room) ListKeys(ctx context.Context, req *op.Request, in *wire.KeyQuery) (*wire.List[wire.Key], error) {
	return op.Read(ctx, room.Core, req, op.NoPlan, func(o *op.Op) (*wire.List[wire.Key], error) {
		keys, err := store.AllKeysRange(), o.Allow(queue.AllBranches(), queue.Admin)
		scope := o.ScopeAsked(in.BranchID)
		switch branchID, ofOneBranch := scope.Branch(); {
		case in.UserID != "":
			keys, err = store.CustomerKeysRange(in.UserID), o.Allow(queue.AllBranches(), queue.App)
		case ofOneBranch:
			keys, err = store.BranchKeysRange(branchID), o.Allow(scope, queue.Manager)
		}
		if err != nil {
			return nil, err
		}
		return op.Paged(in.Page, op.RowsIn[store.Credential](o, keys), func(c *store.Credential) wire.Key { return keyView(o, c) })
	})
}

// OwnKey describes the key that the request came with.
func (room Room) OwnKey(ctx context.Context, req *op.Request, _ *wire.Nothing) (*wire.Key, error) {
	return op.Read(ctx, room.Core, req, op.NoPlan, func(o *op.Op) (*wire.Key, error) {
		if err := o.AllowRole(queue.App, queue.Clerk, queue.Kiosk, queue.Display, queue.Customer); err != nil {
			return nil, err
		}
		return new(keyView(o, &o.Caller.Credential)), nil
	})
}

// RevokeKey ends a key at once. Any key may revoke itself, which is signing out.
func (room Room) RevokeKey(ctx context.Context, req *op.Request, in *wire.KeyRef) (*wire.Key, error) {
	return op.Change(ctx, room.Core, req, op.NoPlan, func(o *op.Op) (*wire.Key, error) {
		c := &o.Caller.Credential
		if c.ID != in.KeyID {
			err := o.AllowRole(queue.Manager, queue.App)
			c = nil
			if err == nil && op.IsHex(in.KeyID) {
				c, err = store.Get[store.Credential](o.Tx, store.CredentialKey(in.KeyID))
			}
			if err != nil {
				return nil, err
			}
			if c == nil {
				return nil, refusal.NotFound("KEY_NOT_FOUND", "refusal.noSuchKey").In("keyId")
			}
			if err := allowMinting(o, c.Role, c.Scope()); err != nil {
				return nil, err
			}
		}
		o.Tx.Revoke(c)
		return new(keyView(o, c)), nil
	})
}

// InstallKey stores a key on the authority of whoever can write to the table. It makes up the secret if that is "".
func (room Room) InstallKey(ctx context.Context, k wire.NewKey, secret string) (key *wire.Key, err error) {
	err = room.Core.Work(ctx, func(o *op.Op) error {
		if err := checkNewKey(o, k); err != nil {
			return err
		}
		if secret != "" {
			stored, err := o.Tx.Credential(secret)
			if err != nil {
				return err
			}
			// A key that is installed at every start stays the one that it was.
			if stored != nil && stored.Role == k.Role && stored.BranchID == k.BranchID && stored.UserID == k.UserID {
				key = new(keyView(o, stored))
				key.Key = secret
				return nil
			}
		}
		// A retry after an unheard commit must write the same key again, not a second.
		key = mint(o, k, secret)
		secret = key.Key
		return nil
	})
	return key, err
}

// HasAdminKey reports whether anyone can still administer the hall.
func (room Room) HasAdminKey(ctx context.Context) (bool, error) {
	rows, _, err := store.List[store.Credential](room.Core.Begin(ctx, &op.Request{}).Tx, store.BranchKeysRange(0))
	return slices.ContainsFunc(rows, func(row store.Row[store.Credential]) bool { return row.Record.Role == queue.Admin }), err
}

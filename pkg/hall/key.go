package hall

import (
	"cmp"
	"context"
	"slices"
	"strings"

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

func (o *op) allowMinting(role queue.Role, branchID int64) error {
	if err := o.allow(branchID, queue.Manager, queue.App); err != nil {
		return err
	}
	if own := o.caller.Role; own != queue.Admin && !slices.Contains(mints[own], role) {
		return refusal.Forbidden("the role %s may not manage %s keys", "角色 %s 无权管理 %s 密钥", own, role).In("role")
	}
	return nil
}

// CreateKey makes a key, and shows it this once.
func (h *Hall) CreateKey(ctx context.Context, req *Request, in *wire.NewKey) (*wire.Key, error) {
	return change(ctx, h, req, noPlan, func(o *op) (*wire.Key, error) {
		wanted := *in
		wanted.BranchID = cmp.Or(in.BranchID, o.caller.BranchID)
		if err := o.allowMinting(wanted.Role, wanted.BranchID); err != nil {
			return nil, err
		}
		if err := o.checkScope(wanted); err != nil {
			return nil, err
		}
		return o.mint(wanted, ""), nil
	})
}

// checkScope refuses a key that would look narrower or wider than it is.
func (o *op) checkScope(k wire.NewKey) error {
	ofBranch := slices.Contains([]queue.Role{queue.Manager, queue.Clerk, queue.Kiosk, queue.Display}, k.Role)
	switch {
	case ofBranch && k.BranchID == 0:
		return refusal.Required("branchId")
	case !ofBranch && k.BranchID != 0:
		return refusal.Invalid("branchId", "%s keys are not tied to a branch", "%s 密钥不属于某个网点", k.Role)
	case k.Role == queue.Customer && k.UserID == "":
		return refusal.Required("userId")
	case k.Role != queue.Customer && k.UserID != "":
		return refusal.Invalid("userId", "only customer keys have one", "只有 customer 密钥可以指定用户")
	case ofBranch:
		_, err := o.branch(k.BranchID)
		return err
	}
	return nil
}

// mint stores a key without asking who wants it. It makes up the secret if that is "".
func (o *op) mint(k wire.NewKey, secret string) *wire.Key {
	c := &store.Credential{Role: k.Role, Name: cmp.Or(strings.TrimSpace(k.Name), string(k.Role)), BranchID: k.BranchID, UserID: k.UserID}
	if k.ExpiresInSeconds > 0 {
		c.ExpiresMs = o.nowMs + int64(k.ExpiresInSeconds)*1000
	}
	if secret == "" && k.Role == queue.Customer {
		secret = newCustomerKey(k.UserID)
	}
	secret = cmp.Or(secret, NewKey())
	o.AddCredential(secret, c)
	view := o.keyView(c)
	view.Key = secret
	return &view
}

func (o *op) keyView(c *store.Credential) wire.Key {
	clock := &queue.Description{TimeZone: "UTC"}
	if c.BranchID != 0 {
		if b, _ := o.Branch(c.BranchID); b != nil {
			clock = &b.Description
		}
	}
	return wire.Key{
		KeyID: c.ID, Role: c.Role, Name: c.Name, BranchID: c.BranchID, UserID: c.UserID,
		CreateTime: clock.Time(c.CreatedMs), ExpireTime: clock.Time(c.ExpiresMs),
	}
}

// ListKeys lists keys without their secrets.
func (h *Hall) ListKeys(ctx context.Context, req *Request, in *wire.KeyQuery) (*wire.List[wire.Key], error) {
	return read(ctx, h, req, noPlan, func(o *op) (*wire.List[wire.Key], error) {
		keys, err := store.AllKeysRange(), o.allow(0)
		switch branchID := cmp.Or(in.BranchID, o.caller.BranchID); {
		case in.UserID != "":
			keys, err = store.CustomerKeysRange(in.UserID), o.allow(0, queue.App)
		case branchID != 0:
			keys, err = store.BranchKeysRange(branchID), o.allow(branchID, queue.Manager)
		}
		if err != nil {
			return nil, err
		}
		return paged(in.Page, over[store.Credential](o, keys), o.keyView)
	})
}

// OwnKey describes the key that the request came with.
func (h *Hall) OwnKey(ctx context.Context, req *Request, _ *wire.Nothing) (*wire.Key, error) {
	return read(ctx, h, req, noPlan, func(o *op) (*wire.Key, error) {
		if err := o.allow(0, queue.App, queue.Clerk, queue.Kiosk, queue.Display, queue.Customer); err != nil {
			return nil, err
		}
		return new(o.keyView(&o.caller.Credential)), nil
	})
}

// RevokeKey ends a key at once. Any key may revoke itself, which is signing out.
func (h *Hall) RevokeKey(ctx context.Context, req *Request, in *wire.KeyRef) (*wire.Key, error) {
	return change(ctx, h, req, noPlan, func(o *op) (*wire.Key, error) {
		c := &o.caller.Credential
		if c.ID != in.KeyID {
			err := o.allow(0, queue.Manager, queue.App)
			if c = nil; err == nil && isHex(in.KeyID) {
				c, err = store.Get[store.Credential](o.Tx, store.CredentialKey(in.KeyID))
			}
			if err != nil {
				return nil, err
			}
			if c == nil {
				return nil, refusal.NotFound("KEY_NOT_FOUND", "there is no such key", "密钥不存在").In("keyId")
			}
			if err := o.allowMinting(c.Role, c.BranchID); err != nil {
				return nil, err
			}
		}
		o.Revoke(c)
		return new(o.keyView(c)), nil
	})
}

// InstallKey stores a key on the authority of whoever can write to the table. It makes up the secret if that is "".
func (h *Hall) InstallKey(ctx context.Context, k wire.NewKey, secret string) (key *wire.Key, err error) {
	err = h.work(ctx, func(o *op) error {
		if err := o.checkScope(k); err != nil {
			return err
		}
		if secret != "" {
			stored, err := o.Credential(secret)
			if err != nil {
				return err
			}
			// A key that is installed at every start stays the one that it was.
			if stored != nil && stored.Role == k.Role && stored.BranchID == k.BranchID && stored.UserID == k.UserID {
				key = new(o.keyView(stored))
				key.Key = secret
				return nil
			}
		}
		// A retry after an unheard commit must write the same key again, not a second.
		key = o.mint(k, secret)
		secret = key.Key
		return nil
	})
	return key, err
}

// HasAdminKey reports whether anyone can still administer the hall.
func (h *Hall) HasAdminKey(ctx context.Context) (bool, error) {
	rows, _, err := store.List[store.Credential](h.begin(ctx, &Request{}).Tx, store.BranchKeysRange(0))
	return slices.ContainsFunc(rows, func(row store.Row[store.Credential]) bool { return row.Record.Role == queue.Admin }), err
}

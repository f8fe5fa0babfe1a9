package access

import (
	"context"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/wire"
)

// AllowAdmin refuses any request but an admin's. It guards the routes that are no operation of the hall.
func (room Room) AllowAdmin(ctx context.Context, req *op.Request) error {
	_, err := op.Read(ctx, room.Core, req, op.NoPlan, func(o *op.Op) (wire.Nothing, error) {
		return wire.Nothing{}, o.Allow(queue.AllBranches(), queue.Admin)
	})
	return err
}

// CheckKey refuses a request whose key is wrong, or missing where one is needed.
func (room Room) CheckKey(ctx context.Context, req *op.Request, needed bool) error {
	if needed && req.Bearer == "" {
		return op.NeedsKey()
	}
	return room.Core.Begin(ctx, req).Identify()
}

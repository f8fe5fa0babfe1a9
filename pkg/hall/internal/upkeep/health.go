package upkeep

import (
	"context"
	"net/http"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/table"
)

// Ping reports whether the table answers, and has been found damaged since its last repair.
// Anyone may ask, so it does not say where.
func (room Room) Ping(ctx context.Context) error {
	_, err := room.Core.Begin(ctx, &op.Request{}).Tx.Branch(0)
	if watched, ok := room.Table.(table.Watched); ok && len(watched.Damage()) > 0 {
		return refusal.New(http.StatusServiceUnavailable, "DATA_DAMAGED",
			"setup.dataDamaged")
	}
	return err
}

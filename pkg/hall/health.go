package hall

import (
	"context"
	"net/http"

	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/table"
)

// Ping reports whether the table answers, and has been found damaged since its last repair.
// Anyone may ask, so it does not say where.
func (h *Hall) Ping(ctx context.Context) error {
	_, err := h.begin(ctx, &Request{}).Branch(0)
	if watched, ok := h.parts.Table.(table.Watched); ok && len(watched.Damage()) > 0 {
		return refusal.New(http.StatusServiceUnavailable, "DATA_DAMAGED",
			"damage was found in the data, and the hall works on as far as it can; see the log, and run usher check",
			"发现数据损坏，系统仍在尽量运行；请查看日志并运行 usher check")
	}
	return err
}

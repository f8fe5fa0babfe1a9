package hall

import "context"

// Ping reports whether the table answers.
func (h *Hall) Ping(ctx context.Context) error {
	_, err := h.begin(ctx, &Request{}).Branch(0)
	return err
}

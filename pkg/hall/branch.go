package hall

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// SocketPath is where one machine accepts WebSockets.
const SocketPath = "/ws/queue"

// PutBranch sets a branch's whole description.
func (h *Hall) PutBranch(ctx context.Context, req *Request, in *wire.PutBranch) (*wire.Branch, error) {
	return change(ctx, h, req, ofBranch(in.BranchID), func(o *op) (*wire.Branch, error) {
		if err := o.allow(in.BranchID, queue.Manager); err != nil {
			return nil, err
		}
		b, err := o.Branch(in.BranchID)
		if err != nil {
			return nil, err
		}
		if b == nil {
			b = &queue.Branch{ID: in.BranchID, Secret: rand.Text()}
		}
		if err := in.Settle(); err != nil {
			return nil, err
		}
		if in.IfRevision != nil && *in.IfRevision != b.Revision {
			return nil, refusal.Conflict("BRANCH_CHANGED", "someone else has changed the branch; it is now at revision %d",
				"网点设置已被他人修改，当前版本为 %d", b.Revision).In("ifRevision").With("revision", b.Revision)
		}
		inUse, err := o.linesInUse(b)
		if err != nil {
			return nil, err
		}
		if err := o.forgetRetired(b, inUse); err != nil {
			return nil, err
		}
		warnings := slices.Concat(in.Doubts, in.Description.Warnings(o.nowMs))
		o.versionChecklists(b, &in.Description)
		before := b.Lines()
		o.stepAt(b, "").Redescribe(in.Description, inUse)
		if err := o.carryTickets(b, before); err != nil {
			return nil, err
		}
		if len(b.RetiredServices)+len(b.RetiredWindows) > maxRetired {
			return nil, refusal.Conflict("TOO_MANY_RETIRED", "at most %d services and windows can be retired within two days; reuse their ids",
				"两天内最多停用 %d 个业务和窗口，请沿用原有编号", maxRetired)
		}
		o.SaveBranch(b)
		view := o.branchView(b)
		for _, warning := range slices.Concat(warnings, b.DayWarnings(o.nowMs)) {
			view.Warnings = append(view.Warnings, wire.Warning{Field: warning.Field, Message: warning.Message(req.Chinese)})
		}
		return view, nil
	})
}

// GetBranch shows a branch's description.
func (h *Hall) GetBranch(ctx context.Context, req *Request, in *wire.BranchRef) (*wire.Branch, error) {
	first := func(o *op) { o.Prefetch(store.BranchKey(in.BranchID)) }
	return read(ctx, h, req, first, func(o *op) (*wire.Branch, error) {
		b, err := o.branch(in.BranchID)
		if err != nil {
			return nil, err
		}
		return o.branchView(b), nil
	})
}

func (o *op) branchView(b *queue.Branch) *wire.Branch {
	origin := strings.TrimSuffix(cmp.Or(o.hall.parts.PublicURL, o.req.Origin), "/")
	sockets := cmp.Or(o.hall.parts.SocketURL, "ws"+strings.TrimPrefix(origin, "http")+SocketPath)
	return &wire.Branch{
		BranchRef: wire.BranchRef{BranchID: b.ID}, Description: b.Described(), Revision: b.Revision,
		WsURL: fmt.Sprintf("%s?branchId=%d", sockets, b.ID), JoinURL: fmt.Sprintf("%s/phone?branchId=%d", origin, b.ID),
	}
}

// ListBranches names every branch.
func (h *Hall) ListBranches(ctx context.Context, req *Request, in *wire.Page) (*wire.List[wire.BranchName], error) {
	return read(ctx, h, req, noPlan, func(o *op) (*wire.List[wire.BranchName], error) {
		if err := o.allow(0, queue.App); err != nil {
			return nil, err
		}
		return paged(*in, o.realBranches, func(b *store.BranchName) wire.BranchName { return wire.BranchName{BranchID: b.ID, Name: b.Name} })
	})
}

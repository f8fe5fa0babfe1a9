package tickets

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/wire"
)

const (
	codePeriodMs = 2 * 60 * 1000
	// codeTriesPerMinute, for one ticket, makes guessing six digits hopeless.
	codeTriesPerMinute = 5
)

func onSiteCode(b *queue.Branch, atMs int64) string {
	mac := hmac.New(sha256.New, []byte(b.Secret))
	_, _ = fmt.Fprint(mac, atMs/codePeriodMs)
	return fmt.Sprintf("%06d", binary.BigEndian.Uint64(mac.Sum(nil))%1_000_000)
}

// OnSiteCode is the code that a kiosk shows now.
func (room Room) OnSiteCode(ctx context.Context, req *op.Request, in *wire.BranchRef) (*wire.OnSiteCode, error) {
	return op.Read(ctx, room.Core, req, op.OfBranch(in.BranchID), func(o *op.Op) (*wire.OnSiteCode, error) {
		b, err := o.BranchFor(in.BranchID, queue.Kiosk, queue.Clerk)
		if err != nil {
			return nil, err
		}
		return &wire.OnSiteCode{Code: onSiteCode(b, o.NowMs), RefreshSeconds: int(codePeriodMs-o.NowMs%codePeriodMs+999) / 1000}, nil
	})
}

// ProvePresence asks a caller who could be anywhere for the code, where the rules want it. id is the ticket's or booking's.
func ProvePresence(o *op.Op, b *queue.Branch, id int64, wanted bool, code string) error {
	if role := o.Caller.Role; !wanted || role == queue.Kiosk || role.IsStaff() {
		return nil
	}
	code = strings.Join(strings.Fields(code), "")
	if code == "" {
		return refusal.New(403, "ON_SITE_CODE_REQUIRED", "refusal.codeRequired").In("onSiteCode")
	}
	if err := o.LimitRate(fmt.Sprint("code ", id), codeTriesPerMinute); err != nil {
		return err
	}
	// The period before is for slow typing, and a few seconds of the next for clocks that differ.
	for _, atMs := range []int64{o.NowMs, o.NowMs - codePeriodMs, o.NowMs + 10_000} {
		if hmac.Equal([]byte(code), []byte(onSiteCode(b, atMs))) {
			return nil
		}
	}
	return refusal.New(403, "ON_SITE_CODE_WRONG", "refusal.codeWrong").In("onSiteCode")
}

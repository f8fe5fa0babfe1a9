package op

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
)

const (
	receiptKeepMs = 24 * 60 * 60 * 1000
	// ownReceiptKeepMs is for a key the server made up, which only this request will ask for.
	ownReceiptKeepMs = 10 * 60 * 1000
	// minAnonymousKeyLength makes the Idempotency-Key a secret, since it alone guards the answer's token.
	minAnonymousKeyLength = 16
)

// Change runs an operation that writes, exactly once for its Idempotency-Key. run may be called several times.
// Its answer is stored in its commit, so it must work the answer out beforehand.
func Change[T any](ctx context.Context, core *Core, req *Request, first Plan, run func(o *Op) (T, error)) (answer T, err error) {
	if req.Bearer == "" && req.IdempotencyKey != "" && len(req.IdempotencyKey) < minAnonymousKeyLength {
		return answer, refusal.Invalid("Idempotency-Key", "refusal.shortIdempotencyKey", "count", minAnonymousKeyLength)
	}
	once := newOnce(req)
	if req.IdempotencyKey != "" {
		// Otherwise the second request of a double tap would draw a number before it found the first one's receipt.
		turn := core.Turn(once.box.Key.PK)
		defer turn.End()
		turn.Await(ctx)
	}
	err = core.Retry(ctx, req, func(o *Op) (err error) {
		first(o)
		receipt, err := once.open(o)
		if err != nil {
			return err
		}
		if receipt != nil {
			answer = *new(T)
			return once.replay(receipt, &answer)
		}
		if answer, err = run(o); err == nil {
			return once.commit(o, answer)
		}
		return once.refuse(o, err)
	})
	return answer, err
}

// once keeps a request from taking effect twice.
type once struct {
	req    *Request
	box    store.ReceiptBox
	keepMs int64
	// unheard are the attempts whose commits got no answer from the table, and so may or may not have happened.
	unheard map[string]*Op
}

func newOnce(req *Request) *once {
	if req.IdempotencyKey == "" {
		return &once{req: req, box: store.ReceiptBoxFor(req.Bearer, rand.Text()), keepMs: ownReceiptKeepMs}
	}
	return &once{req: req, box: store.ReceiptBoxFor(req.Bearer, req.IdempotencyKey), keepMs: receiptKeepMs}
}

// repeatable is whether some other commit could have answered this request.
func (c *once) repeatable() bool { return c.req.IdempotencyKey != "" || len(c.unheard) > 0 }

// open identifies the caller and finds the receipt, if there is one.
func (c *once) open(o *Op) (*store.Receipt, error) {
	if !c.repeatable() {
		return nil, o.Identify()
	}
	o.Tx.Prefetch(c.box.Key)
	// After an unheard commit the key was good a moment ago, and that commit may be what revoked it.
	refused := o.Identify()
	if refused != nil && len(c.unheard) == 0 {
		return nil, refused
	}
	receipt, err := o.Tx.Receipt(c.box)
	if receipt == nil && err == nil {
		err = refused
	}
	return receipt, err
}

func (c *once) replay(receipt *store.Receipt, answer any) error {
	if receipt.Fingerprint != c.req.Fingerprint {
		return refusal.Conflict("IDEMPOTENCY_MISMATCH", "refusal.idempotencyMismatch").In("Idempotency-Key")
	}
	if o := c.unheard[receipt.Attempt]; o != nil {
		o.followUp()
	}
	if receipt.Refusal != nil {
		return receipt.Refusal
	}
	return json.Unmarshal(receipt.Answer, answer)
}

func (c *once) commit(o *Op, answer any) error {
	encoded, err := json.Marshal(answer)
	if err != nil {
		return err
	}
	if err := o.save(); err != nil {
		return err
	}
	if err := c.commitReceipt(o, store.Receipt{Answer: encoded}); err != nil {
		return err
	}
	o.followUp()
	return nil
}

// refuse stores a 409 as the answer. That also catches a duplicate refused only because its original has just succeeded.
func (c *once) refuse(o *Op, err error) error {
	refused := refusal.As(err)
	if refused == nil || !c.repeatable() || (refused.Status != http.StatusConflict && len(c.unheard) == 0) {
		return err
	}
	o.Tx.Discard()
	o.committed, o.after = nil, nil
	if err := c.commitReceipt(o, store.Receipt{Refusal: refused}); err != nil {
		return err
	}
	return refused
}

func (c *once) commitReceipt(o *Op, receipt store.Receipt) error {
	receipt.Fingerprint, receipt.Attempt = c.req.Fingerprint, rand.Text()[:10]
	if c.req.IdempotencyKey != "" {
		o.Tx.TraceReceipt(c.box, o.NowMs+c.keepMs)
	}
	o.Tx.AddReceipt(c.box, receipt, o.NowMs+c.keepMs)
	err := o.Tx.Commit()
	if errors.Is(err, table.ErrInvalid) {
		return refusal.New(http.StatusRequestEntityTooLarge, "BODY_TOO_LARGE", "refusal.recordTooLarge", "size", table.MaxItemBytes>>10).In("body")
	}
	if _, raced := errors.AsType[*table.ConditionError](err); err != nil && !raced && !errors.Is(err, table.ErrBusy) {
		if c.unheard == nil {
			c.unheard = map[string]*Op{}
		}
		c.unheard[receipt.Attempt] = o
	}
	return err
}

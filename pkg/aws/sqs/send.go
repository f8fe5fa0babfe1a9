// Package sqs carries the hall's lanes on Amazon SQS.
package sqs

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	awssqs "github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"github.com/usher/usher/pkg/hall"
)

const (
	maxBatchMessages = 10
	maxBatchBytes    = 256 << 10
	// batchTries covers entries that fail inside a 200, which the SDK does not retry.
	batchTries = 2
	// batchTimeout keeps a slow SQS from holding back the answer to a change that is already stored.
	batchTimeout = 3 * time.Second
)

// escapes are for the two characters that SQS refuses and Go's JSON leaves as they are. A body is JSON,
// where they can stand only inside a string, so its reader gets them back.
var escapes = strings.NewReplacer("\uFFFE", `\ufffe`, "\uFFFF", `\uffff`)

// Queue is a hall.Queue.
type Queue struct {
	Client *awssqs.Client
	// URLs has the queue of each lane that this function may send to.
	URLs map[hall.Lane]string
}

// Ordered reports whether a lane's queue is FIFO.
func Ordered(lane hall.Lane) bool { return lane == hall.LaneEvents || lane == hall.LanePush }

// Send sends to the lanes side by side, and within each in order.
func (q *Queue) Send(ctx context.Context, messages []hall.Message) error {
	lanes := map[hall.Lane][]hall.Message{}
	for _, m := range messages {
		m.Body = []byte(escapes.Replace(string(m.Body)))
		lanes[m.Lane] = append(lanes[m.Lane], m)
	}
	var sending sync.WaitGroup
	var mu sync.Mutex
	var failed error
	for lane, waiting := range lanes {
		sending.Go(func() {
			if err := q.sendLane(ctx, q.URLs[lane], waiting); err != nil {
				mu.Lock()
				defer mu.Unlock()
				failed = errors.Join(failed, fmt.Errorf("lane %s: %w", lane, err))
			}
		})
	}
	sending.Wait()
	return failed
}

// sendLane carries on past a batch that fails, so that one bad message does not cost the others.
func (q *Queue) sendLane(ctx context.Context, url string, messages []hall.Message) (failed error) {
	if url == "" {
		return errors.New("this function has no queue for it")
	}
	for len(messages) > 0 && ctx.Err() == nil {
		n := batchLength(messages)
		if err := q.sendBatch(ctx, url, messages[:n]); failed == nil {
			failed = err
		}
		messages = messages[n:]
	}
	if len(messages) > 0 {
		return errors.Join(failed, ctx.Err())
	}
	return failed
}

func batchLength(messages []hall.Message) int {
	n, size := 1, len(messages[0].Body)
	for ; n < min(len(messages), maxBatchMessages); n++ {
		if size += len(messages[n].Body); size > maxBatchBytes {
			break
		}
	}
	return n
}

func (q *Queue) sendBatch(ctx context.Context, url string, messages []hall.Message) (failed error) {
	ctx, cancel := context.WithTimeout(ctx, batchTimeout)
	defer cancel()
	entries := make([]types.SendMessageBatchRequestEntry, len(messages))
	for i, m := range messages {
		entries[i] = entry(strconv.Itoa(i), m)
	}
	for range batchTries {
		out, err := q.Client.SendMessageBatch(ctx, &awssqs.SendMessageBatchInput{QueueUrl: &url, Entries: entries})
		if err != nil || len(out.Failed) == 0 {
			return err
		}
		failed = fmt.Errorf("%d messages were refused: %s", len(out.Failed), aws.ToString(out.Failed[0].Code))
		entries = refused(entries, out.Failed)
	}
	return failed
}

func entry(id string, m hall.Message) types.SendMessageBatchRequestEntry {
	e := types.SendMessageBatchRequestEntry{Id: &id, MessageBody: aws.String(string(m.Body))}
	if Ordered(m.Lane) {
		e.MessageGroupId, e.MessageDeduplicationId = &m.Group, &m.ID
	} else {
		// Rounded up: a timer that comes early has to go round again.
		e.DelaySeconds = int32((min(m.Delay, hall.MaxDelay) + time.Second - 1) / time.Second)
	}
	return e
}

func refused(sent []types.SendMessageBatchRequestEntry, failures []types.BatchResultErrorEntry) (again []types.SendMessageBatchRequestEntry) {
	for _, e := range sent {
		for _, f := range failures {
			if aws.ToString(f.Id) == *e.Id {
				again = append(again, e)
			}
		}
	}
	return again
}

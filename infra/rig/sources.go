//go:build unix

package rig

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	dynamotypes "github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"github.com/usher/usher/infra/stack"
)

const (
	pollersPerQueue = 2
	// The stand-in's long poll sleeps through delayed messages, so the rig polls.
	pollEvery = 100 * time.Millisecond
	// scheduleMinute is how long a minute of a schedule lasts in the rig.
	scheduleMinute = 5 * time.Second
)

func (r *Rig) createTable() {
	if len(r.Stack.OfType("AWS::DynamoDB::Table")) == 0 {
		return
	}
	in := stack.Properties[struct {
		AttributeDefinitions []dynamotypes.AttributeDefinition
		KeySchema            []dynamotypes.KeySchemaElement
		BillingMode          dynamotypes.BillingMode
	}](r.Stack, "Table")
	_, err := dynamodb.NewFromConfig(r.operator()).CreateTable(r.ctx, &dynamodb.CreateTableInput{
		TableName: &r.Table, AttributeDefinitions: in.AttributeDefinitions, KeySchema: in.KeySchema, BillingMode: in.BillingMode,
	})
	must(r.t, err)
}

// queues are the template's queues in the stand-in.
type queues struct {
	client    *sqs.Client
	urls      map[string]string
	toStandIn *strings.Replacer
	lose      atomic.Bool

	mu   sync.Mutex
	sent chan struct{}
	lost []string
}

// LoseMessages has every message thrown away in place of being delivered.
func (r *Rig) LoseMessages(lose bool) { r.queues.lose.Store(lose) }

// Lost reports whether a message with all these words was thrown away.
func (r *Rig) Lost(words ...string) bool {
	r.queues.mu.Lock()
	defer r.queues.mu.Unlock()
	return slices.ContainsFunc(r.queues.lost, func(body string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(body, word) })
	})
}

// loses reports whether the batch is to be thrown away.
func (q *queues) loses(event events.SQSEvent) bool {
	if !q.lose.Load() {
		return false
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, m := range event.Records {
		q.lost = append(q.lost, m.Body)
	}
	return true
}

func (r *Rig) createQueues() *queues {
	q := &queues{client: sqs.NewFromConfig(r.operator()), urls: map[string]string{}, sent: make(chan struct{})}
	var pairs []string
	for _, id := range r.Stack.OfType("AWS::SQS::Queue") {
		described := stack.Properties[struct {
			FifoQueue         bool
			VisibilityTimeout int
		}](r.Stack, id)
		name, attributes := r.Table+"-"+id, map[string]string{"VisibilityTimeout": strconv.Itoa(described.VisibilityTimeout)}
		if described.FifoQueue {
			name, attributes["FifoQueue"] = name+".fifo", "true"
		}
		out, err := q.client.CreateQueue(r.ctx, &sqs.CreateQueueInput{QueueName: &name, Attributes: attributes})
		must(r.t, err)
		q.urls[id] = *out.QueueUrl
		pairs = append(pairs, stack.QueueURL(id), *out.QueueUrl)
	}
	q.toStandIn = strings.NewReplacer(pairs...)
	return q
}

// wake tells the pollers that something was sent.
func (q *queues) wake() {
	q.mu.Lock()
	defer q.mu.Unlock()
	close(q.sent)
	q.sent = make(chan struct{})
}

func (q *queues) nextSend() <-chan struct{} {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.sent
}

// RunSchedule turns the schedule on or off. It starts off, so that the sweep cannot hide a broken quick path.
func (r *Rig) RunSchedule(on bool) { r.scheduled.Store(on) }

func (r *Rig) startEventSources() {
	for _, f := range r.functions {
		for _, e := range f.Events {
			switch {
			case e.Type == "SQS":
				f.lambdaNeeds(e.Properties.Queue, "sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes")
				for range pollersPerQueue {
					r.background.Go(func() { r.poll(f, e) })
				}
			case e.Type == "Schedule" && e.Properties.Schedule == "rate(1 minute)":
				r.background.Go(func() {
					for pause(r.ctx, scheduleMinute, nil) {
						if r.scheduled.Load() {
							f.call(events.EventBridgeEvent{Source: "aws.events", DetailType: "Scheduled Event", Detail: []byte("{}")}, new(json.RawMessage))
						}
					}
				})
			case e.Type != "HttpApi":
				r.t.Fatalf("the rig cannot run the event source %+v of %s", e, f.ID)
			}
		}
	}
}

func (r *Rig) poll(f *lambda, source stack.Event) {
	url := r.queues.urls[stack.IDOf(source.Properties.Queue)]
	for {
		sent := r.queues.nextSend()
		out, err := r.queues.client.ReceiveMessage(r.ctx, &sqs.ReceiveMessageInput{
			QueueUrl: &url, MaxNumberOfMessages: int32(source.Properties.BatchSize),
			MessageSystemAttributeNames: []types.MessageSystemAttributeName{types.MessageSystemAttributeNameAll},
		})
		if err == nil && len(out.Messages) > 0 {
			err = r.deliver(f, url, out.Messages)
		} else {
			pause(r.ctx, pollEvery, sent)
		}
		if r.ctx.Err() != nil {
			return
		}
		if err != nil {
			r.fault("polling for %s: %v", f.ID, err)
		}
	}
}

func (r *Rig) deliver(f *lambda, url string, messages []types.Message) error {
	var event events.SQSEvent
	for _, m := range messages {
		event.Records = append(event.Records, events.SQSMessage{MessageId: *m.MessageId, Body: *m.Body, Attributes: m.Attributes, EventSource: "aws:sqs"})
	}
	var answer events.SQSEventResponse
	if !r.queues.loses(event) && !f.call(event, &answer) {
		return nil
	}
	for _, m := range messages {
		if slices.Contains(answer.BatchItemFailures, events.SQSBatchItemFailure{ItemIdentifier: *m.MessageId}) {
			r.fault("%s could not work the message %.200s", f.ID, *m.Body)
		}
		if _, err := r.queues.client.DeleteMessage(r.ctx, &sqs.DeleteMessageInput{QueueUrl: aws.String(url), ReceiptHandle: m.ReceiptHandle}); err != nil {
			return err
		}
	}
	return nil
}

// pause waits for a time or a signal, and reports whether the rig still runs.
func pause(ctx context.Context, d time.Duration, signal <-chan struct{}) bool {
	select {
	case <-time.After(d):
	case <-signal:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

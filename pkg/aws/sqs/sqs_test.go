package sqs_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/credentials"
	awssqs "github.com/aws/aws-sdk-go-v2/service/sqs"

	"github.com/usher/usher/pkg/aws/sqs"
	"github.com/usher/usher/pkg/hall"
)

type entry struct {
	ID, MessageBody, MessageGroupID, MessageDeduplicationID string
	DelaySeconds                                            int
}

// send returns the batches that reached each queue. refuse says how many times a body fails inside a 200.
func send(t *testing.T, refuse map[string]int, messages ...hall.Message) (map[string][][]entry, error) {
	t.Helper()
	var mu sync.Mutex
	batches := map[string][][]entry{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var in struct {
			QueueURL string
			Entries  []entry
		}
		if err := json.NewDecoder(r.Body).Decode(&in); err != nil {
			t.Error(err)
		}
		mu.Lock()
		defer mu.Unlock()
		batches[in.QueueURL] = append(batches[in.QueueURL], in.Entries)
		var failed []map[string]string
		for _, e := range in.Entries {
			if refuse[e.MessageBody] > 0 {
				refuse[e.MessageBody]--
				failed = append(failed, map[string]string{"Id": e.ID, "Code": "InternalError"})
			}
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"Failed": failed})
	}))
	defer server.Close()
	q := sqs.Queue{
		Client: awssqs.New(awssqs.Options{Region: "us-east-1", BaseEndpoint: &server.URL, Credentials: credentials.NewStaticCredentialsProvider("test", "test", "")}),
		URLs:   map[hall.Lane]string{hall.LaneEvents: "events", hall.LaneTimers: "timers"},
	}
	return batches, q.Send(t.Context(), messages)
}

func TestEachLaneGetsOnlyWhatItsQueueAccepts(t *testing.T) {
	got, err := send(t, nil,
		hall.Message{Lane: hall.LaneEvents, Group: "1001", ID: "a-0", Delay: time.Second, Body: []byte("a")},
		hall.Message{Lane: hall.LaneTimers, Group: "1001", ID: "b-0", Delay: 1001 * time.Millisecond, Body: []byte("b")},
		hall.Message{Lane: hall.LaneTimers, Delay: time.Hour, Body: []byte("c")},
		hall.Message{Lane: hall.LanePush, Body: []byte("d")},
	)
	want := map[string][][]entry{"events": {{{"0", "a", "1001", "a-0", 0}}}, "timers": {{{"0", "b", "", "", 2}, {"1", "c", "", "", 900}}}}
	if !reflect.DeepEqual(got, want) || err == nil || err.Error() != "lane push: this function has no queue for it" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestBatchesKeepToCountAndSize(t *testing.T) {
	messages := slices.Repeat([]hall.Message{{Lane: hall.LaneTimers, Body: []byte("a")}}, 11)
	messages = append(messages, slices.Repeat([]hall.Message{{Lane: hall.LaneTimers, Body: []byte(strings.Repeat("b", 100<<10))}}, 3)...)
	got, err := send(t, nil, messages...)
	var lengths []int
	for _, batch := range got["timers"] {
		lengths = append(lengths, len(batch))
	}
	if err != nil || !slices.Equal(lengths, []int{10, 3, 1}) {
		t.Errorf("got batches of %v, %v", lengths, err)
	}
}

func TestCharactersThatSQSRefusesAreEscaped(t *testing.T) {
	const announcement = "a\uFFFEb\uFFFF"
	body, _ := json.Marshal(announcement)
	got, err := send(t, nil, hall.Message{Lane: hall.LaneTimers, Body: body})
	var read string
	sent := got["timers"][0][0].MessageBody
	if err = errors.Join(err, json.Unmarshal([]byte(sent), &read)); err != nil || read != announcement || strings.ContainsAny(sent, "\uFFFE\uFFFF") {
		t.Errorf("sent %q, which reads as %q: %v", sent, read, err)
	}
}

func TestAnEntryThatFailsInsideA200(t *testing.T) {
	for refusals, fails := range map[int]bool{1: false, 2: true} {
		got, err := send(t, map[string]int{"b": refusals},
			hall.Message{Lane: hall.LaneTimers, Body: []byte("a")}, hall.Message{Lane: hall.LaneTimers, Body: []byte("b")})
		if fmt.Sprint(got["timers"][1:]) != fmt.Sprint([][]entry{{{ID: "1", MessageBody: "b"}}}) || (err != nil) != fails {
			t.Errorf("refused %d times: got %v, %v", refusals, got, err)
		}
	}
}

func TestPartialBatchFailures(t *testing.T) {
	worker := func(_ context.Context, messages []hall.Message) error {
		if slices.ContainsFunc(messages, func(m hall.Message) bool { return string(m.Body) == "bad" }) {
			return errors.New("unreadable")
		}
		return nil
	}
	batch := events.SQSEvent{Records: []events.SQSMessage{{MessageId: "1"}, {MessageId: "2", Body: "bad"}, {MessageId: "3"}}}
	for lane, want := range map[hall.Lane]string{hall.LaneEvents: "[{2} {3}]", hall.LaneTimers: "[{2}]"} {
		if got, err := sqs.Work(t.Context(), lane, batch, worker); fmt.Sprint(got.BatchItemFailures) != want || err == nil {
			t.Errorf("%s: got %v, %v", lane, got, err)
		}
	}
	batch.Records[1].Body = ""
	if got, err := sqs.Work(t.Context(), hall.LaneEvents, batch, worker); len(got.BatchItemFailures) != 0 || err != nil {
		t.Errorf("a good batch: got %v, %v", got, err)
	}
}

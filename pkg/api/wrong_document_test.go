package api_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"

	"github.com/usher/usher/pkg/api"
	"github.com/usher/usher/pkg/api/contracttest"
)

// What a hall sends, cut down to the fewest fields.
const (
	board = `{"code":200,"message":"OK","data":{"branchId":1,"seq":1,"time":"2030-03-04T09:00:00+08:00","day":"2030-03-04","revision":1,` +
		`"services":[{"serviceType":"A","name":"A","taking":true,"waitingCount":0,"next":[],"estimate":null}],` +
		`"windows":[{"windowId":1,"windowNo":"1","status":"IDLE","ticketNo":null,"serviceTypes":[],"slots":1}],"recentCalls":[],"recentMissed":[]}}`
	refused = `{"code":429,"error":"RATE_LIMITED","message":"wait","data":null}`
	sheet   = "\uFEFFday,issued\r\n2030-03-04,1\r\n"
	frame   = `{"type":"QUEUE_CALL","seq":1,"time":"2030-03-04T09:00:00+08:00","eventId":"e","data":{"step":"QUEUE_CALL","branchId":1}}`
	webhook = `{"type":"QUEUE_CALL","timestamp":"2030-03-04T09:00:00+08:00","data":{"step":"QUEUE_CALL","branchId":1,"version":2}}`
)

// witness counts the failures that would have ended a test.
type witness struct {
	testing.TB
	failures atomic.Int64
}

func (w *witness) Errorf(string, ...any) { w.failures.Add(1) }

func TestAWrongDocumentFailsTheTest(t *testing.T) {
	const schemas = "components/schemas/"
	for _, c := range []struct {
		wrong, path, value string
		failures           int64
	}{
		{"nothing", "info/title", `"Right"`, 0},
		{"an estimate that is never null", schemas + "BoardService/properties/estimate", `{"$ref":"#/components/schemas/Estimate"}`, 1},
		{"a required field that is left out", schemas + "Board/required", `["announcement"]`, 1},
		{"a field that is not named", schemas + "Board/properties/revision", ``, 1},
		{"a status that is not listed", schemas + "WindowStatus/enum", `["CLOSED"]`, 1},
		{"a time marked as a day", schemas + "Board/properties/time/format", `"date"`, 1},
		{"an error that is not listed", schemas + "ErrorName/enum", `["FORBIDDEN"]`, 1},
		{"an error under another status", "components/responses/TooManyRequests/x-errors", `["FORBIDDEN"]`, 1},
		{"a refusal that is not described", "components/responses/TooManyRequests", ``, 1},
		{"a header that does not come", "components/headers/X-Cursor/required", `true`, 1},
		{"a column that is not named", schemas + "ReportRow/properties/issued", ``, 1},
		{"a frame that always has its board", schemas + "FrameEvent/required", `["board"]`, 1},
		{"a webhook's field of another type", schemas + "HallEvent/properties/version/type", `"string"`, 1},
	} {
		t.Run(c.wrong, func(t *testing.T) {
			t.Parallel()
			w := &witness{TB: t}
			sendOneOfEach(t, contracttest.InFrontOf(w, startHall(t, documentWith(t, c.path, c.value))))
			if got := w.failures.Load(); got != c.failures {
				t.Errorf("%d failures; want %d", got, c.failures)
			}
		})
	}
}

// documentWith is the real document with one value replaced, or removed for "".
func documentWith(t *testing.T, path, value string) []byte {
	var root map[string]any
	document, err := api.Document()
	check(t, err)
	check(t, json.Unmarshal(document, &root))
	object, names := root, strings.Split(path, "/")
	for _, name := range names[:len(names)-1] {
		object = object[name].(map[string]any)
	}
	delete(object, names[len(names)-1])
	if value != "" {
		object[names[len(names)-1]] = json.RawMessage(value)
	}
	document, err = json.Marshal(root)
	check(t, err)
	return document
}

func startHall(t *testing.T, document []byte) (url string) {
	mux := http.NewServeMux()
	answer := func(path string, status int, contentType, body string) {
		mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", contentType)
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(status)
			fmt.Fprint(w, strings.ReplaceAll(body, "{host}", r.Host))
		})
	}
	answer("/openapi.json", 200, "application/json", string(document))
	answer("/api/queue/board", 200, "application/json", board)
	answer("/api/queue/status", 429, "application/json", refused)
	answer("/api/queue/reports", 200, "text/csv; charset=utf-8", sheet)
	answer("/api/queue/branches/1", 200, "application/json", `{"code":200,"message":"OK","data":{"branchId":1,"name":"n","timeZone":"UTC",`+
		`"services":[{"serviceType":"A","prefix":"A"}],"revision":1,"joinUrl":"","wsUrl":"ws://{host}/ws"}}`)
	mux.HandleFunc("/ws", func(w http.ResponseWriter, r *http.Request) {
		if conn, err := websocket.Accept(w, r, nil); err == nil {
			_ = conn.Write(r.Context(), websocket.MessageText, []byte(frame))
			_ = conn.Close(websocket.StatusNormalClosure, "")
		}
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

func sendOneOfEach(t *testing.T, proxy *contracttest.Proxy) {
	send := func(method, url, body string) []byte {
		request, err := http.NewRequest(method, url, strings.NewReader(body))
		check(t, err)
		request.Header = http.Header{"Content-Type": {"application/json"}, "Webhook-Id": {"m"}, "Webhook-Timestamp": {"1"}, "Webhook-Signature": {"v1,s"}}
		response, err := (&http.Client{Transport: &http.Transport{DisableKeepAlives: true}}).Do(request)
		check(t, err)
		defer response.Body.Close()
		answer, err := io.ReadAll(response.Body)
		check(t, err)
		return answer
	}
	for _, path := range []string{"board", "status", "reports"} {
		send(http.MethodGet, proxy.URL+"/api/queue/"+path, "")
	}
	send(http.MethodPost, proxy.ReceiverURL, webhook)

	var branch struct{ Data struct{ WsURL string } }
	check(t, json.Unmarshal(send(http.MethodGet, proxy.URL+"/api/queue/branches/1", ""), &branch))
	conn, _, err := websocket.Dial(t.Context(), branch.Data.WsURL, nil) //nolint:bodyclose // The library closes it.
	check(t, err)
	defer func() { _ = conn.CloseNow() }()
	_, _, err = conn.Read(t.Context())
	check(t, err)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

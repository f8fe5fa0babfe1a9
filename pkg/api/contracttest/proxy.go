package contracttest

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"
)

const (
	socketPath    = "/checked-socket"
	maxFrameBytes = 1 << 20
	// maxShownBytes bounds how much of a wrong message a failure quotes.
	maxShownBytes = 2000
)

// Proxy stands in front of a hall, and fails the test for each answer, frame or webhook that breaks the hall's own document.
type Proxy struct {
	// URL serves the hall. ReceiverURL takes its webhooks.
	URL, ReceiverURL string

	t        testing.TB
	contract *Contract
	sockets  sync.WaitGroup

	mu   sync.Mutex
	seen map[string]bool
	// socketURL is the hall's own, without its query.
	socketURL string
}

// contracts has one Contract for each document, since a suite starts many halls and compiling schemas takes a while.
var contracts sync.Map

// InFrontOf starts a proxy that stops with the test.
func InFrontOf(t testing.TB, hallURL string) *Proxy {
	t.Helper()
	target, err := url.Parse(hallURL)
	if err != nil {
		t.Fatal(err)
	}
	transport := &http.Transport{MaxIdleConnsPerHost: 100}
	p := &Proxy{t: t, contract: fetchContract(t, transport, hallURL), seen: map[string]bool{}}
	mux := http.NewServeMux()
	mux.HandleFunc(socketPath, p.relayFrames)
	mux.HandleFunc("/receiver", p.receive)
	mux.Handle("/", &httputil.ReverseProxy{
		Transport: transport, ModifyResponse: p.checkAnswer,
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			// The transport then asks for gzip by itself, and unpacks it.
			r.Out.Header.Del("Accept-Encoding")
		},
	})
	server := httptest.NewServer(mux)
	p.URL, p.ReceiverURL = server.URL, server.URL+"/receiver"
	t.Cleanup(func() {
		server.Close()
		p.sockets.Wait()
		transport.CloseIdleConnections()
	})
	return p
}

func fetchContract(t testing.TB, transport http.RoundTripper, hallURL string) *Contract {
	t.Helper()
	response, err := (&http.Client{Transport: transport}).Get(hallURL + "/openapi.json")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	document, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("/openapi.json: %s %v", response.Status, err)
	}
	read, _ := contracts.LoadOrStore(string(document), sync.OnceValues(func() (*Contract, error) { return Read(document) }))
	contract, err := read.(func() (*Contract, error))()
	if err != nil {
		t.Fatal(err)
	}
	return contract
}

// Unseen lists the parts of the contract that have not come through the proxy.
func (p *Proxy) Unseen() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(p.contract.Parts(), func(part string) bool { return p.seen[part] })
}

func (p *Proxy) record(part string, message []byte, err error) {
	if err != nil {
		p.t.Errorf("%s breaks the contract: %v\n%.*s", part, err, maxShownBytes, message)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.seen[part] = true
}

func (p *Proxy) checkAnswer(response *http.Response) error {
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	part, err := p.contract.CheckAnswer(response.Request, response.StatusCode, response.Header, body)
	p.record(part, body, err)
	body = p.divertSocket(body)
	response.Body, response.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	response.Header.Set("Content-Length", strconv.Itoa(len(body)))
	return nil
}

// divertSocket points a branch's wsUrl at the proxy. On AWS it is another host than the routes'.
func (p *Proxy) divertSocket(body []byte) []byte {
	var answer struct{ Data struct{ WsURL string } }
	if json.Unmarshal(body, &answer) != nil || answer.Data.WsURL == "" {
		return body
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.socketURL, _, _ = strings.Cut(answer.Data.WsURL, "?")
	return bytes.ReplaceAll(body, []byte(p.socketURL), []byte("ws"+strings.TrimPrefix(p.URL, "http")+socketPath))
}

// relayFrames connects to the hall before it accepts, so that a client which is connected is also subscribed.
func (p *Proxy) relayFrames(w http.ResponseWriter, r *http.Request) {
	p.sockets.Add(1)
	defer p.sockets.Done()
	ctx, stop := context.WithCancel(p.t.Context())
	defer stop()
	p.mu.Lock()
	address := strings.TrimSuffix(p.socketURL+"?"+r.URL.RawQuery, "?")
	p.mu.Unlock()
	hall, _, err := websocket.Dial(ctx, address, nil) //nolint:bodyclose // The library closes it.
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	defer func() { _ = hall.CloseNow() }()
	client, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = client.CloseNow() }()
	go func() {
		defer stop()
		relay(ctx, client, hall, func([]byte) {})
	}()
	relay(ctx, hall, client, func(frame []byte) {
		part, err := p.contract.CheckFrame(frame)
		p.record(part, frame, err)
	})
}

// relay passes messages on until either side closes.
func relay(ctx context.Context, from, to *websocket.Conn, see func(message []byte)) {
	from.SetReadLimit(maxFrameBytes)
	for {
		kind, message, err := from.Read(ctx)
		if err != nil {
			return
		}
		see(message)
		if to.Write(ctx, kind, message) != nil {
			return
		}
	}
}

func (p *Proxy) receive(_ http.ResponseWriter, r *http.Request) {
	if body, err := io.ReadAll(r.Body); err == nil {
		part, err := p.contract.CheckWebhook(r.Header, body)
		p.record(part, body, err)
	}
}

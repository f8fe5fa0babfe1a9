//go:build unix

package rig

import (
	"crypto/rand"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/aws/aws-lambda-go/events"
	"github.com/coder/websocket"

	"github.com/usher/usher/infra/stack"
)

const (
	maxMessageBytes = 128 << 10
	// Every throttleEvery-th post is answered 429.
	throttleEvery = 7
)

// socketAPI is the WebSocket API and its @connections endpoint.
type socketAPI struct {
	rig *Rig
	// open maps ids to *websocket.Conn, from when $connect has returned.
	open                   sync.Map
	posts, throttled, gone atomic.Int64
	skipDisconnect         atomic.Bool
	// clogged has the ids of sockets whose buffer is full.
	clogged sync.Map
}

// ClogOpenSockets fills the buffer of every socket that is open now. Posts to them get 429 from then on.
func (r *Rig) ClogOpenSockets() {
	for id := range r.sockets.open.Range {
		r.sockets.clogged.Store(id, true)
	}
}

// Posts counts the posts to @connections, and of those the ones answered 429 and 410.
func (r *Rig) Posts() (all, throttled, gone int64) {
	return r.sockets.posts.Load(), r.sockets.throttled.Load(), r.sockets.gone.Load()
}

// LoseDisconnects stops $disconnect from being called, which on AWS is best effort.
func (r *Rig) LoseDisconnects(lose bool) { r.sockets.skipDisconnect.Store(lose) }

func (s *socketAPI) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	stage := stack.Properties[struct{ StageName string }](s.rig.Stack, "SocketStage").StageName
	if request.URL.Path != "/"+stage {
		http.Error(w, `{"message":"Forbidden"}`, http.StatusForbidden)
		return
	}
	event := events.APIGatewayWebsocketProxyRequest{RequestContext: events.APIGatewayWebsocketProxyRequestContext{
		ConnectionID: rand.Text() + "=", Stage: stage, Identity: events.APIGatewayRequestIdentity{SourceIP: sourceIP(request)},
	}}
	connect := event
	connect.MultiValueHeaders, connect.MultiValueQueryStringParameters = request.Header, request.URL.Query()
	connect.Headers, connect.QueryStringParameters = lastValues(request.Header), lastValues(request.URL.Query())
	if answer, _ := s.route("$connect", connect); answer.StatusCode != http.StatusOK {
		http.Error(w, answer.Body, answer.StatusCode)
		return
	}
	conn, err := websocket.Accept(w, request, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return
	}
	s.open.Store(event.RequestContext.ConnectionID, conn)
	s.rig.background.Go(func() { s.listen(conn, event) })
}

func (s *socketAPI) listen(conn *websocket.Conn, event events.APIGatewayWebsocketProxyRequest) {
	conn.SetReadLimit(maxMessageBytes)
	for {
		_, text, err := conn.Read(s.rig.ctx)
		if err != nil {
			break
		}
		message := event
		message.Body = string(text)
		if answer, relayed := s.route("$default", message); relayed {
			_ = conn.Write(s.rig.ctx, websocket.MessageText, []byte(answer.Body))
		}
	}
	s.open.Delete(event.RequestContext.ConnectionID)
	_ = conn.CloseNow()
	if !s.skipDisconnect.Load() {
		s.route("$disconnect", event)
	}
}

// route invokes a route's function. relayed is whether the route has a route response.
func (s *socketAPI) route(key string, event events.APIGatewayWebsocketProxyRequest) (answer events.APIGatewayProxyResponse, relayed bool) {
	f, relayed := s.target(key)
	event.RequestContext.RouteKey, event.RequestContext.RequestID = key, rand.Text()+"="
	if f == nil {
		s.rig.fault("the WebSocket route %s leads to no function that the gateway may invoke", key)
	}
	if f == nil || !f.call(event, &answer) {
		return events.APIGatewayProxyResponse{StatusCode: http.StatusBadGateway}, false
	}
	return answer, relayed
}

func (s *socketAPI) target(key string) (f *lambda, relayed bool) {
	type properties struct{ RouteKey, Target, IntegrationURI, RouteID, FunctionName, SourceArn, RouteResponseSelectionExpression string }
	template := s.rig.Stack
	for _, id := range template.OfType("AWS::ApiGatewayV2::Route") {
		route := stack.Properties[properties](template, id)
		if route.RouteKey != key {
			continue
		}
		uri := stack.Properties[properties](template, stack.IDOf(route.Target)).IntegrationURI
		name := stack.IDOf(strings.TrimSuffix(uri, "/invocations"))
		if slices.ContainsFunc(stack.All[properties](template, "AWS::Lambda::Permission"), func(p properties) bool {
			return p.FunctionName == name && strings.HasSuffix(p.SourceArn, ":SocketApi/*/"+key)
		}) {
			f = s.rig.functions[name]
		}
		relayed = route.RouteResponseSelectionExpression != "" &&
			slices.ContainsFunc(stack.All[properties](template, "AWS::ApiGatewayV2::RouteResponse"), func(p properties) bool { return p.RouteID == id })
	}
	return f, relayed
}

// manage returns the status of a call to @connections, which the gate has admitted.
func (s *socketAPI) manage(request *http.Request, frame []byte) int {
	_, id, _ := strings.Cut(request.URL.Path, "/@connections/")
	if request.Method == http.MethodPost {
		return s.post(request, id, frame)
	}
	found, open := s.open.Load(id)
	if !open {
		return http.StatusGone
	}
	_ = found.(*websocket.Conn).CloseNow()
	return http.StatusNoContent
}

func (s *socketAPI) post(request *http.Request, id string, frame []byte) int {
	if _, full := s.clogged.Load(id); s.posts.Add(1)%throttleEvery == 0 || full {
		s.throttled.Add(1)
		return http.StatusTooManyRequests
	}
	if len(frame) > maxMessageBytes {
		return http.StatusRequestEntityTooLarge
	}
	found, _ := s.open.Load(id)
	if conn, open := found.(*websocket.Conn); !open || conn.Write(request.Context(), websocket.MessageText, frame) != nil {
		s.gone.Add(1)
		return http.StatusGone
	}
	return http.StatusOK
}

func lastValues(all map[string][]string) map[string]string {
	last := map[string]string{}
	for name, values := range all {
		last[name] = values[len(values)-1]
	}
	return last
}

//go:build unix

package rig

import (
	"crypto/rand"
	"encoding/base64"
	"io"
	"net"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/aws/aws-lambda-go/events"

	"github.com/usher/usher/infra/stack"
)

const coldStartTime = 200 * time.Millisecond

// httpAPI has the routes of the template's HttpApi events, and no others.
func (r *Rig) httpAPI() http.Handler {
	mux := http.NewServeMux()
	for _, f := range r.functions {
		for _, e := range f.Events {
			if e.Type == "HttpApi" {
				mux.Handle(pattern(e.Properties.Method, e.Properties.Path), r.integration(f, e))
			}
		}
	}
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if _, found := mux.Handler(request); found == "" {
			http.Error(w, `{"message":"Not Found"}`, http.StatusNotFound)
			return
		}
		mux.ServeHTTP(w, request)
	})
}

func pattern(method, path string) string {
	if path == "/" {
		path = "/{$}"
	}
	return method + " " + strings.Replace(path, "+}", "...}", 1)
}

// httpEvent is an HTTP API's. Under sam local its stage variables can be anything that the template holds.
type httpEvent struct {
	events.APIGatewayV2HTTPRequest
	StageVariables any `json:"stageVariables,omitempty"`
}

func (r *Rig) stageVariables(f *lambda) any {
	if r.local != nil {
		return r.local.Resources["HttpApi"].Properties["StageVariables"]
	}
	variables := stack.Properties[struct{ StageVariables map[string]string }](r.Stack, "HttpApi").StageVariables
	for name, value := range variables {
		variables[name] = f.swap.Replace(value)
	}
	return variables
}

// admitRequest holds a request for as long as a cold start would, so that those sent together are served together.
func (r *Rig) admitRequest() (admitted bool) {
	serving := r.serving.Add(1)
	if r.options.Concurrency == 0 {
		return true
	}
	time.Sleep(coldStartTime)
	return serving <= int64(r.options.Concurrency)
}

func (r *Rig) integration(f *lambda, route stack.Event) http.HandlerFunc {
	variables := r.stageVariables(f)
	return func(w http.ResponseWriter, request *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, request.Body, maxPayloadBytes))
		if err != nil {
			http.Error(w, `{"message":"Request Entity Too Large"}`, http.StatusRequestEntityTooLarge)
			return
		}
		if !r.admitRequest() {
			r.serving.Add(-1)
			http.Error(w, `{"message":"Service Unavailable"}`, http.StatusServiceUnavailable)
			return
		}
		event := httpEvent{r.eventOf(request, body), variables}
		event.RouteKey = route.Properties.Method + " " + route.Properties.Path
		var answer events.APIGatewayV2HTTPResponse
		answered := f.call(event, &answer)
		r.serving.Add(-1)
		if !answered {
			http.Error(w, `{"message":"Internal Server Error"}`, http.StatusInternalServerError)
			return
		}
		for name, value := range answer.Headers {
			w.Header().Set(name, value)
		}
		w.WriteHeader(answer.StatusCode)
		var content io.Reader = strings.NewReader(answer.Body)
		if answer.IsBase64Encoded {
			content = base64.NewDecoder(base64.StdEncoding, content)
		}
		_, _ = io.Copy(w, content)
	}
}

func (r *Rig) eventOf(request *http.Request, body []byte) events.APIGatewayV2HTTPRequest {
	event := events.APIGatewayV2HTTPRequest{
		Version: "2.0", RawPath: request.URL.EscapedPath(), RawQueryString: request.URL.RawQuery, Body: string(body),
		Headers: map[string]string{"host": request.Host, "x-forwarded-proto": "http"},
		RequestContext: events.APIGatewayV2HTTPRequestContext{
			Stage: "$default", RequestID: rand.Text() + "=", DomainName: request.Host,
			HTTP: events.APIGatewayV2HTTPRequestContextHTTPDescription{Method: request.Method, Path: request.URL.Path, SourceIP: sourceIP(request)},
		},
	}
	for name, values := range request.Header {
		if r.local == nil {
			name = strings.ToLower(name)
		}
		event.Headers[name] = strings.Join(values, ",")
	}
	if len(body) > 0 && (!utf8.Valid(body) || !strings.Contains(request.Header.Get("Content-Type"), "json")) {
		event.Body, event.IsBase64Encoded = base64.StdEncoding.EncodeToString(body), true
	}
	return event
}

func sourceIP(request *http.Request) string {
	ip, _, _ := net.SplitHostPort(request.RemoteAddr)
	return ip
}

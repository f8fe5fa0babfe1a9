package api

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"regexp"
	"runtime/debug"
	"time"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/refusal"
)

// Options tune a Handler.
type Options struct {
	Log *slog.Logger
	// TrustedProxies may speak for clients in X-Forwarded-For and X-Forwarded-Proto.
	TrustedProxies []netip.Prefix
	// HTTPS is set where every request came over TLS that ended elsewhere, as behind API Gateway.
	HTTPS bool
}

var requestIDForm = regexp.MustCompile(`^[\w=+/.-]{1,64}$`)

// Handler serves operations, and answers anything else with a 404 or 405 in the envelope.
func Handler(h *hall.Hall, options Options, operations ...Operation) http.Handler {
	options.Log = cmp.Or(options.Log, slog.Default())
	mux := http.NewServeMux()
	for _, op := range operations {
		mux.Handle(op.Method+" "+op.Path, &route{op: op, hall: h, options: options})
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		refused := refusal.NotFound("ROUTE_NOT_FOUND", "refusal.noSuchRoute")
		for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete} {
			if _, pattern := mux.Handler(&http.Request{Method: method, URL: r.URL}); pattern != "/" {
				w.Header().Add("Allow", method)
				refused = refusal.New(http.StatusMethodNotAllowed, "METHOD_NOT_ALLOWED", "refusal.wrongMethod")
			}
		}
		Refuse(w, r, refused)
	})
	return mux
}

type route struct {
	op      Operation
	hall    *hall.Hall
	options Options
}

// ServeHTTP logs the operation's name and never its path, query or body, which may hold personal data.
func (rt *route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	start := time.Now()
	id := r.Header.Get("X-Request-Id")
	if !requestIDForm.MatchString(id) {
		id = rand.Text()
	}
	w.Header().Set("X-Request-Id", id)

	level, attrs := slog.LevelInfo, []slog.Attr{slog.String("requestId", id), slog.String("operation", rt.op.Name)}
	status := http.StatusOK
	answer, err := rt.answer(w, r)
	if err == nil {
		err = succeed(w, r, answer, rt.op.bare)
	}
	if err != nil {
		refused := refusal.As(err)
		if refused == nil {
			refused, level, attrs = refusal.Unavailable(), slog.LevelError, append(attrs, slog.String("cause", err.Error()))
		}
		status, attrs = refused.Status, append(attrs, slog.String("error", refused.Name))
		Refuse(w, r, refused)
	}
	rt.options.Log.LogAttrs(r.Context(), level, "request",
		append(attrs, slog.Int("status", status), slog.Float64("ms", float64(time.Since(start).Microseconds())/1000))...)
}

func (rt *route) answer(w http.ResponseWriter, r *http.Request) (answer any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	req, err := rt.options.Request(r)
	if err != nil {
		return nil, err
	}
	in, err := rt.read(w, r, req)
	if refused := refusal.As(err); refused != nil && refused.Status == http.StatusBadRequest {
		// A stranger hears that a key is needed before hearing what else is wrong.
		err = cmp.Or(rt.hall.CheckKey(r.Context(), req, rt.op.Needs&NoKey == 0), err)
	}
	if err != nil {
		return nil, err
	}
	return rt.op.run(r.Context(), rt.hall, req, in)
}

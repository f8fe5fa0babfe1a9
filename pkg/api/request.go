package api

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/input"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/words"
)

const (
	// MaxBodyBytes is the largest body.
	MaxBodyBytes = 256 << 10
	// maxSecretLength bounds a key and an Idempotency-Key.
	maxSecretLength = 512
	// clientBits is the part of an IPv6 address that one subscriber cannot vary.
	clientBits = 64
)

// Request reads what the hall needs from a request's headers.
func (o Options) Request(r *http.Request) (*hall.Request, error) {
	req := &hall.Request{Language: languageOf(r)}
	if header := strings.TrimSpace(r.Header.Get("Authorization")); header != "" {
		scheme, key, _ := strings.Cut(header, " ")
		req.Bearer = strings.TrimSpace(key)
		if !strings.EqualFold(scheme, "Bearer") || req.Bearer == "" || len(req.Bearer) > maxSecretLength {
			return nil, refusal.Unauthorized("refusal.notBearer").In("Authorization")
		}
	}
	if r.Method != http.MethodGet {
		if req.IdempotencyKey = strings.TrimSpace(r.Header.Get("Idempotency-Key")); len(req.IdempotencyKey) > maxSecretLength {
			return nil, refusal.Invalid("Idempotency-Key", "refusal.atMostCharacters", "count", maxSecretLength)
		}
	}
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	req.Client, req.Origin = o.client(peer.Addr(), r.Header.Values("X-Forwarded-For")), "http://"+r.Host
	if o.HTTPS || r.TLS != nil || (o.trusts(peer.Addr()) && r.Header.Get("X-Forwarded-Proto") == "https") {
		req.Origin = "https://" + r.Host
	}
	return req, nil
}

func (o Options) trusts(addr netip.Addr) bool {
	return slices.ContainsFunc(o.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(addr.Unmap().WithZone("")) })
}

// client walks back through the proxies that we trust: whatever stands further left, the client wrote itself.
func (o Options) client(addr netip.Addr, forwarded []string) string {
	for _, hop := range slices.Backward(strings.Split(strings.Join(forwarded, ","), ",")) {
		before, err := netip.ParseAddr(strings.TrimSpace(hop))
		if withPort, portErr := netip.ParseAddrPort(strings.TrimSpace(hop)); portErr == nil {
			before, err = withPort.Addr(), nil
		}
		if err != nil || !o.trusts(addr) {
			break
		}
		addr = before
	}
	if addr = addr.Unmap(); addr.Is6() {
		return netip.PrefixFrom(addr, clientBits).Masked().String()
	}
	return addr.String()
}

func languageOf(r *http.Request) words.Language { return words.Match(r.Header.Get("Accept-Language")) }

// read gathers the fields of the path and of the body or query into the operation's input.
func (rt *route) read(w http.ResponseWriter, r *http.Request, req *hall.Request) (any, error) {
	fields, err := rt.fields(w, r)
	if err != nil {
		return nil, err
	}
	for _, name := range rt.op.PathFields() {
		value := r.PathValue(name)
		if !utf8.ValidString(value) {
			return nil, refusal.Invalid(name, "refusal.notUtf8")
		}
		if sent := fields[name]; sent != nil && fmt.Sprint(sent) != value {
			return nil, refusal.Invalid(name, "setup.differsFromPath")
		}
		fields[name] = input.Text(value)
	}
	in := reflect.New(rt.op.In).Interface()
	canonical, err := input.Decode(fields, in)
	if r.Method != http.MethodGet {
		req.Fingerprint = store.Hash(rt.op.Name + "\x00" + string(canonical))[:32]
	}
	return in, err
}

func (rt *route) fields(w http.ResponseWriter, r *http.Request) (map[string]any, error) {
	if !rt.op.HasBody() {
		return QueryFields(r.URL.RawQuery)
	}
	if r.ContentLength > MaxBodyBytes {
		w.Header().Set("Connection", "close")
		return nil, tooLarge()
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxBodyBytes))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge()
	}
	if err != nil {
		return nil, refusal.New(http.StatusRequestTimeout, "BODY_INCOMPLETE", "refusal.bodyIncomplete").In("body")
	}
	return input.Parse(body)
}

func tooLarge() error {
	return refusal.New(http.StatusRequestEntityTooLarge, "BODY_TOO_LARGE", "refusal.overKilobytes", "size", MaxBodyBytes>>10).In("body")
}

// QueryFields reads a query. An empty value is an absent field, and a name that starts with _ is a cache buster.
func QueryFields(rawQuery string) (map[string]any, error) {
	query, err := url.ParseQuery(rawQuery)
	if err != nil {
		return nil, refusal.Invalid("query", "refusal.notWellFormed")
	}
	fields := map[string]any{}
	for name, values := range query {
		value := strings.Join(values, ",")
		if !utf8.ValidString(name + value) {
			return nil, refusal.Invalid("query", "refusal.notUtf8")
		}
		if value != "" && !strings.HasPrefix(name, "_") {
			fields[name] = input.Text(value)
		}
	}
	return fields, nil
}

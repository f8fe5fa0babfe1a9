package doctor_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/usher/usher/pkg/doctor"
	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/local"
	"github.com/usher/usher/pkg/web"
)

func withPages(_ testing.TB, _ *halltest.Hall, config *local.Config) {
	config.Mounts = map[string]http.Handler{"/": web.Handler(web.Options{})}
}

func expect(t *testing.T, v doctor.Visit, want string, words ...string) {
	t.Helper()
	if v.Patience == 0 {
		v.Patience = halltest.Patience
	}
	var out strings.Builder
	if err := v.Run(t.Context(), &out); fmt.Sprint(err) != want {
		t.Fatalf("got %v, want %s, after:\n%s", err, want, &out)
	}
	for _, word := range words {
		if !strings.Contains(out.String(), word) {
			t.Errorf("%q is missing from:\n%s", word, &out)
		}
	}
}

func TestAHealthyHallPassesTwice(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t, halltest.RealTime, withPages)
	for range 2 {
		expect(t, doctor.Visit{URL: h.URL, AdminKey: h.Key, BranchID: 9}, "<nil>", "ok    push", "ok    timeout", "ok    cancel", "6 files", "no Redis is set", "ok    sweep")
	}
}

func TestAPastedLinkNamesItsHall(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t, halltest.RealTime, withPages)
	expect(t, doctor.Visit{URL: h.URL + "/#key=pasted", AdminKey: h.Key, BranchID: 9}, "<nil>", "ok    api", "ok    pages")
}

func TestFaultsAreNamed(t *testing.T) {
	t.Parallel()
	// A proxy that passes no upgrade, before a hall with no pages whose clock stands still.
	proxy := httptest.NewServer(http.NotFoundHandler())
	defer proxy.Close()
	h := halltest.Start(t, func(_ testing.TB, _ *halltest.Hall, config *local.Config) { config.Parts.PublicURL = proxy.URL })
	expect(t, doctor.Visit{URL: h.URL, AdminKey: h.Key, BranchID: 9, Patience: 3 * time.Second},
		"failed: pages, socket, timeout, sweep", "WebSocket upgrades", "skip  push", "still open", "no sweep has ever finished")
	expect(t, doctor.Visit{URL: proxy.URL, AdminKey: h.Key}, "failed: api", "404", "skip  key")
}

func TestAPageThatLacksOneFileFails(t *testing.T) {
	t.Parallel()
	for _, lost := range []string{".js", ".css", ".woff2"} {
		h := halltest.Start(t, func(_ testing.TB, _ *halltest.Hall, config *local.Config) {
			pages := web.Handler(web.Options{})
			config.Mounts = map[string]http.Handler{"/": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if strings.HasSuffix(r.URL.Path, lost) {
					w.WriteHeader(http.StatusServiceUnavailable)
					return
				}
				pages.ServeHTTP(w, r)
			})}
		})
		expect(t, doctor.Visit{URL: h.URL, AdminKey: "unknown"}, "failed: pages, key", lost+" answered 503")
	}
}

func TestItTellsWhetherRedisIsUsed(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t, halltest.RealTime, halltest.WithRedis, withPages)
	// Tests may share a Redis, and so no branch id.
	id := h.NewBranch(nil).ID + 1
	expect(t, doctor.Visit{URL: h.URL, AdminKey: h.Key, BranchID: id}, "<nil>", "Redis answers for the line")
	h.Redis.Switch(false)
	var out strings.Builder
	err := (&doctor.Visit{URL: h.URL, AdminKey: h.Key, BranchID: id, Patience: 5 * time.Second}).Run(t.Context(), &out)
	if !strings.Contains(fmt.Sprint(err), "cache") || !strings.Contains(out.String(), "cannot reach Redis") {
		t.Errorf("without Redis: %v\n%s", err, &out)
	}
}

func TestASweepThatHasStoppedIsNoticed(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t, withPages)
	h.Advance(0)
	h.Tick(10 * time.Minute)
	expect(t, doctor.Visit{URL: h.URL, AdminKey: h.Key, BranchID: 9, Patience: 3 * time.Second}, "failed: timeout, sweep", "the last sweep was 10m0s ago")
}

func TestItNeedsAnAdminAndLeavesOtherBranchesAlone(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t, withPages)
	b := h.NewBranch(nil)
	expect(t, doctor.Visit{URL: h.URL, AdminKey: b.Staffed("manager").Key, BranchID: 9}, "failed: key", "role is manager")
	expect(t, doctor.Visit{URL: h.URL, AdminKey: h.Key, BranchID: b.ID}, "failed: branch", "Riverside")
	h.Get("/branches/%d", b.ID).OK().Has(halltest.M{"name": "Riverside", "revision": 1})
}

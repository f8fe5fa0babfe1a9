//go:build unix

package rig

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/usher/usher/pkg/function"
	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/oidc/oidctest"
)

type object = halltest.M

func TestTheEndToEndSuite(t *testing.T) {
	r := deploy(t, Options{})
	r.RunSchedule(true)
	suite := exec.CommandContext(t.Context(), "go", "test", "-count=1", "-parallel=2", "-v", "./pkg/e2e")
	suite.Dir, suite.Env = root, append(os.Environ(), "USHER_E2E_URL="+r.URL, "USHER_E2E_ADMIN_KEY="+firstAdmin(t, r).Key)
	out := succeeds(t, suite)
	posts, throttled, gone := r.Posts()
	t.Logf("%d passed and %d skipped; of %d posts, %d got 429 and %d got 410", strings.Count(out, "--- PASS"), strings.Count(out, "--- SKIP"), posts, throttled, gone)
	// On a busy machine the emulator can be so slow that a window's turn does not come in time. It is told 503, and asks again.
	errors := r.Metric(function.MetricErrors) - r.OutOfTime("CallNextFunction")
	if r.Invocations("TakeTicketFunction") == 0 || throttled == 0 || errors > 0 {
		t.Errorf("%d takes reached the stack, and it counted %d errors", r.Invocations("TakeTicketFunction"), errors)
	}
}

const newAccountConcurrency = 10

func sweepOnce(t *testing.T, r *Rig) {
	t.Helper()
	_, err := r.Invoke("sweep", sampleEvent(t, "sweep"))
	must(t, err)
}

func TestTheDoctorPassesOnTheQuickPathAlone(t *testing.T) {
	for _, cache := range []string{"true", "false"} {
		t.Run("Cache="+cache, func(t *testing.T) {
			r := deploy(t, Options{Given: map[string]string{"Cache": cache}, Concurrency: newAccountConcurrency})
			sweepOnce(t, r)
			out := succeeds(t, usher(t, r, firstAdmin(t, r).Key, "doctor"))
			if t.Log("\n" + out); strings.Contains(out, "Redis answers") != (cache == "true") {
				t.Error("it is wrong about the cache")
			}
		})
	}
}

func TestTheSweepMakesUpForLostMessages(t *testing.T) {
	r := deploy(t, Options{})
	h := firstAdmin(t, r)
	r.LoseMessages(true)
	out, _ := usher(t, r, h.Key, "doctor", "--patience=5s").CombinedOutput()
	if !strings.Contains(string(out), "failed: push, timeout, cache, sweep") {
		t.Errorf("with no queue working, the doctor said:\n%s", out)
	}

	b := h.NewBranch(object{"rules": object{"callTimeoutSeconds": 1}})
	display, id := b.Display(), b.Take("GENERAL").OK().ID()
	b.Window(1, "call-next").OK()
	halltest.Eventually(t, "the call's timer was lost", func() bool { return r.Lost(fmt.Sprintf(`"id":"%d-`, id), `"kind":"deadline"`) })
	r.LoseMessages(false)
	r.RunSchedule(true)
	display.Until("QUEUE_TIMEOUT_MISSED").Has(object{"data.ticketId": id})
	halltest.Eventually(t, "a sweep was counted", func() bool { return r.Metric(function.MetricSweeps) > 0 })
}

func TestTheCacheIsUsedAndCanBeLost(t *testing.T) {
	r := deploy(t, Options{})
	b := firstAdmin(t, r).NewBranch(nil)
	ids := b.TakeMany("GENERAL", 3)
	cached := func(n int64) func() bool {
		return func() bool {
			fallbacks := r.Metric(hall.MetricRedisFallback)
			b.Ticket(ids[2]).Has(object{"ahead": 2, "waitingCount": n})
			return r.Cache.Admin.ZCard(t.Context(), fmt.Sprintf("queue:waiting:{%d}:GENERAL", b.ID)).Val() == n && r.Metric(hall.MetricRedisFallback) == fallbacks
		}
	}
	halltest.Eventually(t, "the cache answered", cached(3))
	must(t, r.Cache.Admin.FlushAll(t.Context()).Err())
	b.Take("GENERAL").OK()
	halltest.Eventually(t, "the cache was rebuilt", cached(4))

	r.Cache.Stop()
	before := r.Metric(hall.MetricRedisFallback)
	b.Window(1, "call-next").OK().Has(object{"ticketNo": "A001"})
	b.Ticket(ids[2]).Has(object{"ahead": 1, "waitingCount": 3})
	halltest.Eventually(t, "the fallback was counted", func() bool { return r.Metric(hall.MetricRedisFallback) > before })
}

func TestASocketThatVanishedHoldsUpNoOther(t *testing.T) {
	r := deploy(t, Options{})
	b := firstAdmin(t, r).NewBranch(nil)
	r.LoseDisconnects(true)
	vanished, display := b.Display(), b.Display()
	must(t, vanished.Conn.CloseNow())
	halltest.Eventually(t, "a post got 410", func() bool {
		b.Take("GENERAL").OK()
		display.Until("QUEUE_TAKEN")
		_, _, gone := r.Posts()
		return gone > 0
	})
	noErrorsWereCounted(t, r)
}

// A page of thirty files would not load here.
func TestANewAccountRefusesACrowdOfRequests(t *testing.T) {
	browser := halltest.At(t, deploy(t, Options{Given: map[string]string{"Cache": "false"}, Concurrency: newAccountConcurrency}).URL, "")
	halltest.Eventually(t, "a request was refused", func() bool {
		var all sync.WaitGroup
		var refused atomic.Bool
		for range 30 {
			all.Go(func() {
				if browser.Do(http.MethodGet, "/display", nil).Status == http.StatusServiceUnavailable {
					refused.Store(true)
				}
			})
		}
		all.Wait()
		return refused.Load()
	})
}

func TestStaffSignIn(t *testing.T) {
	issuer := oidctest.NewIssuer(t)
	for claim, given := range map[string]map[string]string{
		"cognito:groups": {"Cognito": "true", "StaffPool.Outputs.Issuer": issuer.URL, "StaffPool.Outputs.ClientId": oidctest.ClientID},
		"roles":          {"OidcIssuer": issuer.URL, "OidcClientId": oidctest.ClientID, "OidcRolesClaim": "roles", "OidcClientSecretName": "oidc"},
	} {
		t.Run(claim, func(t *testing.T) {
			browser := halltest.At(t, deploy(t, Options{Given: given, Internet: []string{issuer.URL}}).URL, "")
			browser.Get("/sessions/oidc").OK().Has(object{"authorizationEndpoint": issuer.URL + "/authorize", "clientId": oidctest.ClientID})
			issuer.SignInAs("u1", object{claim: []string{"usher:admin"}})
			verifier, back := strings.Repeat("v", 43), browser.URL+"/sign-in"
			key := browser.Post("/sessions/oidc", object{"code": issuer.Code(back, verifier, ""), "codeVerifier": verifier, "redirectUri": back}).OK()
			browser.As(key.Str("key")).NewBranch(nil)
		})
	}
}

func TestPagesAndUnknownRoutes(t *testing.T) {
	r := deploy(t, Options{Given: map[string]string{"Cache": "false"}})
	browser := halltest.At(t, r.URL, "")
	// Go's client asks for gzip and unpacks it, so this body has been through base64.
	for _, path := range []string{"/", "/display?branchId=1001", "/sign-in"} {
		page := browser.Do(http.MethodGet, path, nil).OK()
		if !strings.Contains(string(page.Body), "<html") || !strings.Contains(page.Header.Get("Content-Security-Policy"), r.SocketOrigin) {
			t.Errorf("%s: %v %.100q", path, page.Header, page.Body)
		}
	}
	browser.Get("/nothing").Refused(404, "ROUTE_NOT_FOUND")
	browser.Post("/board", nil).Refused(405, "METHOD_NOT_ALLOWED")
	browser.Post("/tickets/take", strings.Repeat(" ", 257<<10)).Refused(413, "BODY_TOO_LARGE")
}

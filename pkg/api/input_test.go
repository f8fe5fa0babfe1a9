package api_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/usher/usher/pkg/halltest"
)

type M = halltest.M

func TestBadTakesNameTheirFieldAndChangeNothing(t *testing.T) {
	t.Parallel()
	b := halltest.Start(t).NewBranch(nil)
	for _, c := range []struct {
		body        string
		status      int
		name, words string
	}{
		{`{"branchId":ID,`, 400, "INVALID_INPUT", "body: is not valid JSON"},
		{`{"branchId":ID,"serviceType":"GENERAL"} x`, 400, "INVALID_INPUT", "body: is not valid JSON"},
		{`[ID]`, 400, "INVALID_INPUT", "body: must be a JSON object"},
		{"{\"branchId\":ID,\"remark\":\"\xff\"}", 400, "INVALID_INPUT", "body: is not UTF-8"},
		{strings.Repeat(`{"a":`, 5000), 400, "INVALID_INPUT", "body: nests deeper than 32"},
		{`{"branchId":ID,"remark":"` + strings.Repeat("x", 256<<10) + `"}`, 413, "BODY_TOO_LARGE", "256 KB"},
		{``, 400, "INVALID_INPUT", "branchId: is required"},
		{`{"branchId":null,"serviceType":"GENERAL"}`, 400, "INVALID_INPUT", "branchId: is required"},
		{`{"branchId":"one","serviceType":"GENERAL"}`, 400, "INVALID_INPUT", "branchId: must be a whole number"},
		{`{"branchId":1.5,"serviceType":"GENERAL"}`, 400, "INVALID_INPUT", "branchId: must be a whole number"},
		{`{"branchId":-1,"serviceType":"GENERAL"}`, 400, "INVALID_INPUT", "branchId: must be at least 1"},
		{`{"branchId":9007199254740992,"serviceType":"GENERAL"}`, 400, "INVALID_INPUT", "branchId: must be at most 9007199254740991"},
		{`{"branchId":1e40,"serviceType":"GENERAL"}`, 400, "INVALID_INPUT", "branchId: is out of range"},
		{`{"branchId":7,"serviceType":"GENERAL"}`, 404, "BRANCH_NOT_FOUND", "branchId"},
		{`{"branchId":ID}`, 400, "INVALID_INPUT", "serviceType: is required"},
		{`{"branchId":ID,"serviceType":5}`, 400, "INVALID_INPUT", "serviceType: must be a string"},
		{`{"branchId":ID,"serviceType":"LOANS"}`, 404, "SERVICE_NOT_FOUND", "serviceType"},
		{`{"branchId":ID,"serviceType":"A\u0000"}`, 400, "INVALID_INPUT", "serviceType: must not hold a NUL"},
		{`{"branchId":ID,"serviceType":"GENERAL","priority":"1"}`, 400, "INVALID_INPUT", "priority: must be a whole number"},
		{`{"branchId":ID,"serviceType":"GENERAL","priority":101}`, 400, "INVALID_INPUT", "priority: must be at most 100"},
		{`{"branchId":ID,"serviceType":"GENERAL","userId":{}}`, 400, "INVALID_INPUT", "userId: must be a string"},
		{`{"branchId":ID,"service_type":"GENERAL"}`, 400, "INVALID_INPUT", "did you mean serviceType?"},
	} {
		b.Post("/tickets/take", strings.ReplaceAll(c.body, "ID", fmt.Sprint(b.ID))).Refused(c.status, c.name, c.words)
	}
	b.Post("/tickets/take", fmt.Sprintf("\uFEFF"+`{"branchId":"%d","serviceType":" general ","userId":12345678901234567890,"priority":null}`, b.ID)).
		OK().Has(M{"ticketNo": "A001", "userId": "12345678901234567890"})
}

func TestBadDescriptionsNameTheirFieldAndChangeNothing(t *testing.T) {
	t.Parallel()
	b := halltest.Start(t).NewBranch(nil)
	services := func(second M) M {
		return M{"services": []M{{"serviceType": "GENERAL", "prefix": "A", "minParty": 1, "maxParty": 4}, second}, "windows": nil}
	}
	windows := func(second M) M {
		if second["serviceTypes"] == nil {
			second["serviceTypes"] = []string{"GENERAL"}
		}
		return M{"windows": []M{{"windowId": 1, "serviceTypes": []string{"GENERAL"}}, second}}
	}
	for words, change := range map[string]M{
		`timeZone: unknown time zone "Asia/Beijing"`:        {"timeZone": "Asia/Beijing"},
		`timeZone: unknown time zone "Local"`:               {"timeZone": "Local"},
		"name: is required":                                 {"name": " "},
		"branchId: differs":                                 {"branchId": 5},
		"remoteJoin: must be one of off, customers, open":   {"remoteJoin": "on"},
		"dayStartsAt: \"4\" is not a time":                  {"dayStartsAt": "4"},
		"did you mean callTimeoutSeconds?":                  {"rules": M{"callTimeout": 5}},
		"rules.maxRequeus: is not a known field":            {"rules": M{"maxRequeus": 5}},
		"rules.callsBeforeMiss: must be at least 1":         {"rules": M{"callsBeforeMiss": 0}},
		"rules.requireCheckIn: must be true or false":       {"rules": M{"requireCheckIn": "yes"}},
		"hours.open[0].days[0]: must be one of":             {"hours": M{"open": []M{{"days": []string{"Mo"}, "from": "09:00", "to": "17:00"}}}},
		"hours.holidays[0]: \"25/12/2030\" is not a day":    {"hours": M{"holidays": []string{"25/12/2030"}}},
		"hours.lastTicketMinutes: leaves no time":           {"hours": M{"open": []M{{"from": "09:00", "to": "10:00"}}, "lastTicketMinutes": 60}},
		"services: needs at least 1":                        {"services": []M{}},
		"services[1].prefix: A is already the prefix of":    services(M{"serviceType": "VIP", "prefix": "a"}),
		"services[1].prefix: \"A1\" must be 1 to 4 letters": services(M{"serviceType": "VIP", "prefix": "A1"}),
		"services[1].serviceType: GENERAL is listed twice":  services(M{"serviceType": "general", "prefix": "B"}),
		"services[1].serviceType: \"A#B\" may hold only":    services(M{"serviceType": "A#B", "prefix": "B"}),
		"services[1].minParty: its party sizes overlap":     services(M{"serviceType": "BIG", "prefix": "B", "minParty": 4}),
		"windows[1].serviceTypes[0]: \"LOANS\" is not one":  windows(M{"windowId": 2, "serviceTypes": []string{"LOANS"}}),
		"windows[1].windowId: 1 is listed twice":            windows(M{"windowId": 1}),
		"windows[1].windowNo: \"1\" is already the number":  windows(M{"windowId": 2, "windowNo": 1}),
		"windows[1].weights: \"VIP\" is not in":             windows(M{"windowId": 2, "weights": M{"VIP": 1}}),
	} {
		b.Describe(change).Refused(400, "INVALID_INPUT", words)
	}
	b.Get("/branches/%d", b.ID).OK().Has(M{"revision": 1})
}

func TestADescriptionGoesBackAsItCameAndManagersDoNotOverwriteEachOther(t *testing.T) {
	t.Parallel()
	b := halltest.Start(t).NewBranch(nil)
	got := b.Get("/branches/%d", b.ID).OK().Raw.(M)
	put := b.Do("PUT", fmt.Sprint("/api/queue/branches/", b.ID), got).OK()
	got["revision"] = 2
	put.Envelope.Has(M{"data": got})
	b.Describe(M{"ifRevision": 1}).Refused(409, "BRANCH_CHANGED")
	b.Describe(M{"ifRevision": 2}).OK()
}

func TestMessagesFollowAcceptLanguage(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	for header, want := range map[string]string{
		"": "is required", "zh-CN,zh;q=0.9,en;q=0.8": "不能为空", "en-GB,zh;q=0.5": "is required", "tlh, zh;q=0.4": "不能为空", "zh;q=0": "is required",
	} {
		h.With("Accept-Language", header).Get("/board").Refused(400, "INVALID_INPUT", "branchId", want)
	}
}

func TestUnknownRoutesAnswerInTheEnvelope(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	h.Get("/nothing").Refused(404, "ROUTE_NOT_FOUND")
	if allow := h.Get("/windows/finish").Refused(405, "METHOD_NOT_ALLOWED").Header.Get("Allow"); allow != "POST" {
		t.Errorf("Allow is %q", allow)
	}
	h.Get("/board?branchID=1").Refused(400, "INVALID_INPUT", "did you mean branchId?")
	h.As("").Post("/windows/finish", "{").Refused(401, "UNAUTHORIZED")
}

func TestLogsHaveRequestIDsAndNoSecrets(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	b := h.NewBranch(nil)
	ticket := b.By(b.With("Idempotency-Key", "a-private-key")).Take("GENERAL", M{"userId": "user-13800000000", "remark": "a private remark"}).OK()
	b.As(ticket.Str("ticketToken")).Ticket(ticket.ID())
	b.Get("/tickets?userId=user-13800000000").OK()
	b.As("a-wrong-secret").Get("/keys").Refused(401, "UNAUTHORIZED")
	h.Restart()
	if id := ticket.Header.Get("X-Request-Id"); id == "" || !strings.Contains(h.Log(), id) {
		t.Errorf("the request id %q is not in the log", id)
	}
	for _, secret := range []string{h.Key, ticket.Str("ticketToken"), "13800000000", "private", "a-wrong-secret"} {
		if strings.Contains(h.Log(), secret) {
			t.Errorf("the log holds %q", secret)
		}
	}
}

func TestADescriptionTooLargeToStoreIsRefused(t *testing.T) {
	t.Parallel()
	b := halltest.Start(t).NewBranch(nil)
	hours := M{"holidays": slices.Repeat([]string{"2030-12-25"}, 400)}
	describe := func(generation string) *halltest.Answer {
		var services []M
		for i := range 45 {
			services = append(services, M{"serviceType": fmt.Sprint(generation, i), "prefix": string([]rune{'A' + rune(i/26), 'A' + rune(i%26)}), "hours": hours})
		}
		return b.Describe(M{"services": services, "windows": nil})
	}
	describe("OLD").OK()
	// The retired services are kept beside the new ones.
	describe("NEW").Refused(413, "BODY_TOO_LARGE", "380 KB")
	describe("OLD").OK()
}

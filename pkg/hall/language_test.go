package hall_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/usher/usher/pkg/halltest"
)

var inManyLanguages = M{
	"names": M{"es": "La Ribera"}, "languages": []string{"en", "es", "de"},
	"services": []M{{"serviceType": "GENERAL", "name": "General", "prefix": "A", "names": M{"es_MX": " Trámites ", "de": ""}}},
	"windows":  []M{{"windowId": 1, "name": "Lab", "names": M{"es": "Laboratorio"}, "serviceTypes": []string{"GENERAL"}}},
}

func speaking(b halltest.Branch, language string) halltest.Branch {
	return b.By(b.With("Accept-Language", language))
}

func TestATicketsNoticesAreInTheLanguageItWasTakenIn(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t, withChannels)
	b := h.NewBranch(inManyLanguages)
	in := newInbox(h, b, "app", "notice")
	id := speaking(b.By(b.As("")), "es-AR, en;q=0.5").Take("GENERAL").OK().Has(M{"language": "es"}).ID()
	b.Act(id, "subscribe", byWebhook).OK().Has(M{"subscriptions.0.language": "es"})
	in.got("taken")[0].Has(M{"data.language": "es", "data.hint": "0 delante"})
	b.Window(1, "call-next").OK()
	in.got("called")[0].Has(M{"data.text": "La Ribera: A001, pase a la ventanilla 1 (Laboratorio)."})
}

func TestTheHeaderCountsOnlyForACustomerInALanguageThatTheBranchOffers(t *testing.T) {
	t.Parallel()
	b := halltest.Start(t).NewBranch(inManyLanguages)
	clerk := speaking(b.Staffed("clerk"), "es")
	clerk.Take("GENERAL").OK().Has(M{"language": nil})
	clerk.Take("GENERAL", M{"language": "pt-BR"}).OK().Has(M{"language": "pt"})
	speaking(b.Staffed("kiosk"), "de").Take("GENERAL").OK().Has(M{"language": "de"})
	speaking(b.Staffed("kiosk"), "ar").Take("GENERAL").OK().Has(M{"language": nil})
}

func TestANameThatRepeatsTheNumberIsNotSaidInAnyLanguage(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t, withChannels)
	window := M{"windowId": 1, "name": "Ventanilla 1", "names": M{"zh-CN": "1号窗口"}, "serviceTypes": []string{"GENERAL"}}
	b := h.NewBranch(M{"locale": "es", "windows": []M{window}, "notices": M{"off": []string{"taken"}}})
	in := newInbox(h, b, "app", "notice")
	b.Act(b.Take("GENERAL", M{"language": "zh"}).OK().ID(), "subscribe", byWebhook).OK()
	b.Window(1, "call-next").OK().Has(M{"windowName": nil})
	in.got("called")[0].Has(M{"data.text": "Riverside：请 A001 到 1 号窗口办理。"})
}

func TestABranchsOwnWordingInEachLanguage(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t, withChannels)
	notices := M{"off": []string{"taken"}, "english": M{"called": "Own English"}, "texts": M{"es-MX": M{"called": "Propio {ticketNo}"}}}
	for _, c := range []struct{ locale, language, want string }{
		{"en", "es", "Propio A001"}, {"en", "en", "Own English"}, {"en", "de", "Riverside: A001, bitte zu Schalter 1."},
		// All that release 1 let a French branch do was to write under english.
		{"fr", "", "Own English"},
	} {
		b := h.NewBranch(M{"locale": c.locale, "notices": notices})
		in := newInbox(h, b, "app", "notice")
		b.Act(b.Take("GENERAL", M{"language": c.language}).OK().ID(), "subscribe", byWebhook).OK()
		b.Window(1, "call-next").OK()
		in.got("called")[0].Has(M{"data.text": c.want})
	}
	b := h.NewBranch(nil)
	b.Describe(M{"notices": M{"texts": M{"es": M{"called": "{ventanilla}"}}}}).Refused(400, "INVALID_INPUT", "notices.texts.es.called")
}

func TestNamesAreTidiedCheckedAndUsedInRefusals(t *testing.T) {
	t.Parallel()
	b := halltest.Start(t).NewBranch(inManyLanguages)
	b.Get("/branches/%d", b.ID).OK().Has(M{"services.0.names.es-MX": "Trámites", "services.0.names.de": nil})
	b.Send("/lines/pause").OK()
	speaking(b, "es").Take("GENERAL").Refused(409, "LINE_PAUSED", "los turnos para Trámites están en pausa; se reanuda cuando")
	speaking(b, "de").Take("GENERAL").Refused(409, "LINE_PAUSED", "für General ist pausiert")
	speaking(b, "de").Window(1, "finish").Refused(409, "WINDOW_IDLE", "window 1 has no ticket")

	b.Describe(M{"names": M{"Spanish (Spain)": "La Ribera"}}).Refused(400, "INVALID_INPUT", "names", "not a language")
	b.Describe(M{"names": M{"es": "Una", "ES": "Otra"}}).Refused(400, "INVALID_INPUT", "listed twice")
	b.Describe(M{"names": M{"cn": "河畔"}}).OK().Has(M{"warnings.0.field": "names.cn"})
}

func TestAReplayedRefusalIsInTheLanguageAskedForNow(t *testing.T) {
	_, b := open(t, nil)
	b.Send("/lines/pause").OK()
	once := b.By(b.With("Idempotency-Key", "one-take"))
	once.Take("GENERAL").Refused(409, "LINE_PAUSED", "taking is paused")
	b.Send("/lines/resume").OK()
	speaking(once, "pt").Take("GENERAL").Refused(409, "LINE_PAUSED", "estão em pausa")
}

func TestASocketsErrorsFollowItsLanguage(t *testing.T) {
	_, b := open(t, nil)
	mistake := M{"action": "watch"}
	says := func(s *halltest.Socket, message M, want string) {
		t.Helper()
		s.Send(message)
		s.Until("ERROR").Has(M{"data.message": want})
	}
	phone := b.Phone()
	says(phone, mistake, "ticketId: is required")
	says(phone, M{"action": "watch", "language": "de"}, "ticketId: ist erforderlich")
	ticket := b.Take("GENERAL").OK()
	phone.Send(M{"action": "watch", "ticketId": ticket.ID(), "ticketToken": ticket.Str("ticketToken"), "language": "es"})
	says(phone, mistake, "ticketId: es obligatorio")
	says(halltest.Dial(t, b.SocketURL()+"&language=zh"), mistake, "ticketId：不能为空")

	address, _, _ := strings.Cut(b.SocketURL(), "?")
	conn, _, err := websocket.Dial(t.Context(), address, &websocket.DialOptions{HTTPHeader: http.Header{"Accept-Language": {"fr-FR"}}}) //nolint:bodyclose // The library closes it.
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.CloseNow() }()
	if err := conn.Write(t.Context(), websocket.MessageText, []byte(`{"action":"watch"}`)); err != nil {
		t.Fatal(err)
	}
	if _, frame, err := conn.Read(t.Context()); !strings.Contains(string(frame), "ticketId: est obligatoire") {
		t.Errorf("%s %v", frame, err)
	}
}

package notice

import (
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/usher/usher/pkg/refusal"
)

func TestTexts(t *testing.T) {
	s := Settings{English: Texts{Called: "{ticketNo} → {window} at {branch}"}}
	facts := Facts{Branch: "{ticketNo} Road", TicketNo: "A007", Place: 4, Window: "2", MayRejoin: true, HeldUntil: "09:40"}
	for _, c := range []struct {
		kind           Kind
		language, want string
	}{
		{Called, "tlh", "A007 → 2 at {ticketNo} Road"},
		{Called, "zh_CN", "{ticketNo} Road：请 A007 到 2 号窗口办理。"},
		{Place, "en-CA", "{ticketNo} Road: A007 has 3 ahead. Expected wait: not known yet."},
		{Missed, "en", "{ticketNo} Road: A007 was called and missed. Come back by 09:40 to stay ahead of newcomers. To rejoin, open your ticket, scan it at the kiosk or ask our staff."},
	} {
		facts.Kind = c.kind
		if got := s.Text(facts, c.language); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
	if got := s.Text(Facts{Kind: Missed}, "zh"); !strings.HasSuffix(got, "请重新取号。") {
		t.Errorf("a final miss: %q", got)
	}
}

func TestKeywords(t *testing.T) {
	s := Settings{WeChat: &WeChat{Fields: map[string]string{"phrase1": "{status}", "thing2": "{hint}"}, PagePath: "p?no={ticketNo}&b={branch}"}}
	keywords, page := s.Keywords(Facts{Kind: Place, Place: 4, TicketNo: "A1", Branch: "a&b"}, "en")
	if keywords["phrase1"] != "排队中" || keywords["thing2"] != "3 ahead of you" || page != "p?no=A1&b=a%26b" {
		t.Errorf("got %v, %q", keywords, page)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	wechat := func(keyword, text string) Settings {
		return Settings{WeChat: &WeChat{Fields: map[string]string{keyword: text}}}
	}
	for field, s := range map[string]Settings{
		"n.english.called":                  {English: Texts{Called: "{windwo}"}},
		"n.chinese.taken":                   {Chinese: Texts{Taken: "{{ticketNo}}"}},
		"n.sms.countryCodes[1]":             {SMS: &SMS{CountryCodes: []string{"86", "CN"}}},
		"n.wechat.fields.thing":             wechat("thing", "x"),
		"n.wechat.fields.number1":           wechat("number1", "{ticketNo}"),
		"n.wechat.fields.phrase1":           wechat("phrase1", "Called"),
		"n.wechat.fields.character_string1": wechat("character_string1", "{branch}"),
	} {
		if refused := refusal.As(s.Validate("n")); refused == nil || refused.Field != field {
			t.Errorf("%s: got %v", field, refused)
		}
	}
}

func TestPhones(t *testing.T) {
	sms := SMS{CountryCodes: []string{"+1", "+86"}}
	for written, want := range map[string]string{" +1 (604) 555-0100": "+16045550100", "6045550100": "", "+447700900123": "", "+1": ""} {
		if got, err := sms.Phone(written); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v", written, got, err)
		}
	}
}

// The addresses are only parsed and compared.
func TestReach(t *testing.T) {
	private := strings.Fields(`127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 0.0.0.0 0.1.2.3 198.18.0.1 224.0.0.1 255.255.255.255
		:: ::1 fe80::1%eth0 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: 2001::1`)
	for _, addr := range private {
		if Reach(nil).Allows(netip.MustParseAddr(addr)) {
			t.Errorf("%s is allowed", addr)
		}
	}
	reach, err := ParseReach("10.0.0.0/8, 192.168.1.1")
	if err != nil {
		t.Fatal(err)
	}
	for addr, want := range map[string]bool{
		"203.0.113.7": true, "172.32.0.1": true, "2001:db8::1": true, "64:ff9b::cb00:7107": true,
		"10.1.2.3": true, "::ffff:10.1.2.3": true, "192.168.1.1": true, "192.168.1.2": false, "169.254.0.1": false,
	} {
		if reach.Allows(netip.MustParseAddr(addr)) != want {
			t.Errorf("%s: want allowed = %v", addr, want)
		}
	}
	if _, err := ParseReach("true"); err == nil {
		t.Error("a word was read as a range")
	}
	for url, want := range map[string]bool{
		"https://example.com/a?b": true, "http://10.0.0.5:81": true,
		"http://LOCALHOST.:80": false, "http://[::1]/": false, "ftp://example.com": false, "example.com": false,
	} {
		if err := new(Webhook).SetURL(url, reach); (err == nil) != want {
			t.Errorf("%s: %v", url, err)
		}
	}
}

func TestAnOldSecretSignsForADay(t *testing.T) {
	var w Webhook
	for _, secret := range []string{"whsec_" + strings.Repeat("A", 32), "whsec_" + strings.Repeat("B", 43) + "=\n"} {
		if err := w.SetSecret(secret, 0); err != nil {
			t.Fatal(err)
		}
	}
	if len(w.Keys(rotationMs-1)) != 2 || len(w.Keys(rotationMs)) != 1 || len(w.Key) != 32 {
		t.Errorf("got %+v", w)
	}
	for _, bad := range []string{"whsec_c2hvcnQ=", strings.Repeat("A", 32), "whsec_" + strings.Repeat("!", 32)} {
		if w.SetSecret(bad, 0) == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestRetriesBackOffAndEnd(t *testing.T) {
	var last, total time.Duration
	for attempts := 1; ; attempts++ {
		wait, again := new(Failure).Wait(attempts, 0)
		if !again {
			break
		}
		if wait <= last {
			t.Fatalf("attempt %d waits %v after %v", attempts, wait, last)
		}
		last, total = wait, total+wait
	}
	asked, _ := (&Failure{RetryAfter: time.Minute}).Wait(1, 1)
	if total.Truncate(time.Hour) != 24*time.Hour || asked != time.Minute {
		t.Errorf("retries span %v; Retry-After gave %v", total, asked)
	}
}

package web

import (
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func get(handler http.Handler, address string, header ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodGet, address, nil)
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	w := httptest.NewRecorder()
	handler.ServeHTTP(w, r)
	return w
}

var reference = regexp.MustCompile(`(?:href=|src=|url\()"?([^"()\s]+)`)

// filesOf lists the addresses in a page or a style sheet, and in the style sheets that it names.
func filesOf(handler http.Handler, address string) (files []string) {
	for _, match := range reference.FindAllStringSubmatch(get(handler, address).Body.String(), -1) {
		if files = append(files, match[1]); strings.HasSuffix(match[1], ".css") {
			files = append(files, filesOf(handler, match[1])...)
		}
	}
	return files
}

func TestEveryPageIsAFewOfItsOwnFiles(t *testing.T) {
	handler := Handler(Options{})
	for address := range screens {
		page := get(handler, address+"?branchId=1")
		if page.Code != http.StatusOK || page.Header().Get("Cache-Control") != revalidate {
			t.Fatalf("%s: %d %v", address, page.Code, page.Header())
		}
		files := filesOf(handler, address)
		if len(files) != 5 {
			t.Errorf("%s needs %v; want an icon, a style sheet, two fonts and a script", address, files)
		}
		for _, file := range files {
			asset := get(handler, file)
			hash := fmt.Sprintf("/assets/%.8x/", sha256.Sum256(asset.Body.Bytes()))
			if !strings.HasPrefix(file, hash) || asset.Code != http.StatusOK || asset.Header().Get("Cache-Control") != keepForever {
				t.Errorf("%s names %s: %d %v", address, file, asset.Code, asset.Header())
			}
		}
	}
}

func TestTheLicencesAreWhereTheBundlesSay(t *testing.T) {
	for _, name := range []string{"lit-html", "uqr", "inter", "noto-sans-arabic"} {
		if licence := get(Handler(Options{}), "/assets/-/"+name+"/LICENSE"); !strings.Contains(licence.Body.String(), "Copyright") {
			t.Errorf("%s: %d", name, licence.Code)
		}
	}
}

func TestPolicyNamesTheSocketAndNothingElse(t *testing.T) {
	own := policy + " ws://example.com wss://example.com"
	for socketURL, want := range map[string]string{
		"":                                   own,
		"wss://sockets.example.org/prod?a=b": own + " wss://sockets.example.org",
		"https://hall.example.org:8443":      own + " wss://hall.example.org:8443",
		"wss://a;script-src":                 own,
	} {
		if got := get(Handler(Options{SocketURL: socketURL}), "/desk").Header().Get("Content-Security-Policy"); got != want {
			t.Errorf("%q gives %s", socketURL, got)
		}
	}
}

func TestCompressionFollowsTheRequest(t *testing.T) {
	handler := Handler(Options{})
	for _, refusing := range []string{"", "br", "gzip;q=0", "gzip; q=0.0"} {
		if got := get(handler, "/desk", "Accept-Encoding", refusing).Header().Get("Content-Encoding"); got != "" {
			t.Errorf("%q gets %s", refusing, got)
		}
	}
	unzipper, err := gzip.NewReader(get(handler, "/desk", "Accept-Encoding", "br, gzip;q=0.5").Body)
	if err != nil {
		t.Fatal(err)
	}
	if body, _ := io.ReadAll(unzipper); string(body) != get(handler, "/desk").Body.String() {
		t.Error("the gzipped page differs from the plain one")
	}
}

func TestAnUnchangedPageIsNotSentAgain(t *testing.T) {
	handler := Handler(Options{})
	etag := get(handler, "/kiosk").Header().Get("ETag")
	if again := get(handler, "/kiosk", "If-None-Match", etag); again.Code != http.StatusNotModified || again.Body.Len() != 0 {
		t.Errorf("got %d with %d bytes", again.Code, again.Body.Len())
	}
	if other := get(handler, "/desk", "If-None-Match", etag); other.Code != http.StatusOK {
		t.Errorf("another page got %d", other.Code)
	}
}

func TestAnotherReleasesAssetIsServedButNotKept(t *testing.T) {
	asset := get(Handler(Options{}), "/assets/older/desk.js")
	if asset.Code != http.StatusOK || asset.Header().Get("Cache-Control") != "no-store" {
		t.Errorf("got %d %v", asset.Code, asset.Header())
	}
}

func TestRefusals(t *testing.T) {
	handler := Handler(Options{})
	for _, address := range []string{"/nowhere", "/assets/", "/assets/v/lib", "/assets/v/lib/wire.d.ts", "/assets/v/../shell.html"} {
		if code := get(handler, address).Code; code != http.StatusNotFound {
			t.Errorf("%s: %d", address, code)
		}
	}
	posted := httptest.NewRecorder()
	handler.ServeHTTP(posted, httptest.NewRequest(http.MethodPost, "/desk", nil))
	if posted.Code != http.StatusMethodNotAllowed {
		t.Errorf("POST: %d", posted.Code)
	}
}

func TestAPageComesInOneLanguage(t *testing.T) {
	handler := Handler(Options{})
	for _, c := range []struct{ address, accepted, has, lacks string }{
		{"/phone", "ar-EG, en;q=0.5", `<html lang="ar" dir="rtl">`, "Join the line"},
		{"/phone?lang=de", "ar", "Anstellen", "desk.callNext"},
		{"/phone", "tlh", "Join the line", "立即取号"},
		{"/desk", "es, zh;q=0.5", "呼叫下一位", "refusal."},
		{"/assets/" + wordsVersion() + "/words/hall/fr.json", "", "Prenez un ticket", "desk.callNext"},
		{"/assets/" + wordsVersion() + "/words/hall/fr.json", "", "Pair this kiosk", "Take a number"},
	} {
		answer := get(handler, c.address, "Accept-Language", c.accepted)
		if body := answer.Body.String(); !strings.Contains(body, c.has) || strings.Contains(body, c.lacks) {
			t.Errorf("%+v: %d", c, answer.Code)
		}
		varies := slices.Contains(answer.Header().Values("Vary"), "Accept-Language")
		if kept := answer.Header().Get("Cache-Control") == keepForever; kept == varies {
			t.Errorf("%s: %v", c.address, answer.Header())
		}
	}
}

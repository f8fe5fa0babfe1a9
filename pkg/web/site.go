package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"io/fs"
	"path"
	"strings"
)

//go:generate go run ./internal/bundle

//go:embed bundles static/lib/icon.svg static/third-party/inter/inter.woff2 static/third-party/*/LICENSE
var embedded embed.FS

//go:embed shell.html
var shell string

// retry stands in every page, since a file of its own could fail to load like any other.
//
//go:embed static/retry.js
var retry string

// screens maps each page's address to the name of its bundles, which is that of its folder in static.
var screens = map[string]string{
	"/":        "start",
	"/display": "display",
	"/kiosk":   "kiosk",
	"/desk":    "desk",
	"/phone":   "phone",
	"/office":  "office",
	"/sign-in": "sign-in",
}

// contentTypes has the kinds of file that are served. Licences have no extension.
var contentTypes = map[string]string{
	".js":    "text/javascript; charset=utf-8",
	".css":   "text/css; charset=utf-8",
	".svg":   "image/svg+xml",
	".woff2": "font/woff2",
	"":       "text/plain; charset=utf-8",
}

const font = "inter/inter.woff2"

// site is every page and asset. An asset is served at /assets/<its hash>/<its name>, so browsers keep it for good,
// and after an upgrade fetch only what has changed.
type site struct {
	pages  map[string]*file
	assets map[string]*file
}

func buildSite() *site {
	s := &site{pages: map[string]*file{}, assets: map[string]*file{}}
	// The font comes first, since the style sheets name its address.
	s.addAssets("static/third-party", nil)
	s.addAssets("static/lib", nil)
	s.addAssets("bundles", func(body []byte) []byte {
		return bytes.ReplaceAll(body, []byte("../third-party/"+font), []byte(s.addressOf(font)))
	})
	for address, screen := range screens {
		fill := strings.NewReplacer(
			"{icon}", s.addressOf("icon.svg"), "{sheet}", s.addressOf(screen+".css"), "{script}", s.addressOf(screen+".js"), "{retry}", retry,
		)
		s.pages[address] = newFile("text/html; charset=utf-8", []byte(fill.Replace(shell)))
	}
	return s
}

func (s *site) addAssets(folder string, rewrite func([]byte) []byte) {
	// An embedded tree cannot fail to be read.
	_ = fs.WalkDir(embedded, folder, func(name string, entry fs.DirEntry, _ error) error {
		if entry.IsDir() {
			return nil
		}
		body, _ := embedded.ReadFile(name)
		if rewrite != nil {
			body = rewrite(body)
		}
		s.assets[strings.TrimPrefix(name, folder+"/")] = newFile(contentTypes[path.Ext(name)], body)
		return nil
	})
}

func (s *site) addressOf(asset string) string { return "/assets/" + s.assets[asset].hash + "/" + asset }

// retryHash lets the one inline script, and no other, through the Content-Security-Policy.
func retryHash() string {
	sum := sha256.Sum256([]byte(retry))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// find returns the file at an address, or nil, and how long it may be kept.
func (s *site) find(address string) (found *file, caching string) {
	rest, isAsset := strings.CutPrefix(address, "/assets/")
	if !isAsset {
		return s.pages[path.Clean(address)], revalidate
	}
	hash, name, _ := strings.Cut(rest, "/")
	if found = s.assets[name]; found == nil || found.hash != hash {
		// A page that loads during an upgrade still starts, and keeps nothing under the wrong hash.
		return found, "no-store"
	}
	return found, keepForever
}

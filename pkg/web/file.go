package web

import (
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/usher/usher/pkg/gzipped"
)

// file is a page or an asset, ready to send.
type file struct {
	contentType string
	// hash is of the body.
	hash    string
	body    []byte
	gzipped func() []byte
}

func newFile(contentType string, body []byte) *file {
	sum := sha256.Sum256(body)
	return &file{
		contentType: contentType,
		hash:        hex.EncodeToString(sum[:8]),
		body:        body,
		gzipped:     sync.OnceValue(func() []byte { return gzipped.Bytes(body) }),
	}
}

func (f *file) serve(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	// Weak, because it stands for the gzipped form too.
	header.Set("ETag", `W/"`+f.hash+`"`)
	accepted := gzipped.Accepted(w, r)
	if strings.Contains(r.Header.Get("If-None-Match"), f.hash) {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	body := f.body
	if accepted && len(f.gzipped()) < len(body) {
		body = f.gzipped()
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("Content-Type", f.contentType)
	header.Set("Content-Length", strconv.Itoa(len(body)))
	if r.Method != http.MethodHead {
		_, _ = w.Write(body)
	}
}

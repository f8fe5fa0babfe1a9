// Package gzipped compresses answers for the callers that take them so.
package gzipped

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"strconv"
	"strings"
)

// Accepted reports whether a request takes gzip, and tells caches that the answer depends on it.
func Accepted(w http.ResponseWriter, r *http.Request) bool {
	w.Header().Add("Vary", "Accept-Encoding")
	for coding := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		name, weight, weighted := strings.Cut(strings.ReplaceAll(coding, " ", ""), ";q=")
		if strings.EqualFold(name, "gzip") {
			quality, _ := strconv.ParseFloat(weight, 64)
			return !weighted || quality > 0
		}
	}
	return false
}

// Bytes compresses a body.
func Bytes(body []byte) []byte {
	var out bytes.Buffer
	zipper := gzip.NewWriter(&out)
	// Writes to memory cannot fail.
	_, _ = zipper.Write(body)
	_ = zipper.Close()
	return out.Bytes()
}

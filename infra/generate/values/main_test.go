package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestTheListsMatchTheConstants(t *testing.T) {
	for _, folder := range packages {
		folder = filepath.Join("../../..", folder)
		want, err := generate(folder)
		if err != nil {
			t.Fatal(err)
		}
		got, err := os.ReadFile(filepath.Join(folder, fileName))
		if err != nil || !bytes.Equal(bytes.ReplaceAll(got, []byte("\r\n"), []byte("\n")), want) {
			t.Errorf("%s in %s is behind the constants; run make generate", fileName, folder)
		}
	}
}

package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTheBundlesMatchTheirSources(t *testing.T) {
	files, err := bundle("../..")
	if err != nil {
		t.Fatal(err)
	}
	stored, err := os.ReadDir("../../bundles")
	if err != nil || len(stored) != len(files) {
		t.Errorf("run `make generate`; there are %d bundles, want %d (%v)", len(stored), len(files), err)
	}
	for name, want := range files {
		if got, _ := os.ReadFile("../../bundles/" + name); !bytes.Equal(got, want) {
			t.Errorf("run `make generate`; bundles/%s is out of date", name)
		}
	}
}

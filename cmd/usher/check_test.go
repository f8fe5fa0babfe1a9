package main

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/usher/usher/pkg/halltest"
)

// stoppedHall leaves a data folder in which A001 to A004 wait, and a backup of the first three.
func stoppedHall(t *testing.T) (data, saved string, branchID int64) {
	data, saved = t.TempDir(), filepath.Join(t.TempDir(), "hall.backup")
	p := startServer(t, "--data", data)
	b := p.NewBranch(nil)
	b.TakeMany("GENERAL", 3)
	usher(t, p.URL, true, "Saved and checked", "backup", saved)
	b.Take("GENERAL").OK()
	usher(t, "", false, "stop it first", "check", "--data", data)
	p.stop()
	return data, saved, b.ID
}

func rewriteData(t *testing.T, data string, change func(file []byte) []byte) {
	t.Helper()
	path := filepath.Join(data, "usher.db")
	file, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, change(file), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFlippedBitIsNeverSilent(t *testing.T) {
	t.Parallel()
	data, saved, branchID := stoppedHall(t)
	usher(t, "", true, "No damage", "check", "--data", data)
	usher(t, "", false, "there is no usher.db", "check", "--data", t.TempDir())
	rewriteData(t, data, func(file []byte) []byte {
		return bytes.ReplaceAll(file, []byte(`{"ticketNo":"A003"`), []byte(`{"ticketNo":"A002"`))
	})
	usher(t, "", false, "#LINE#GENERAL", "check", "--data", data)

	p := startServer(t, "--data", data)
	halltest.Branch{Caller: p.Caller, ID: branchID}.Board().Has(M{"services.0.next.2": "A003"})
	p.Do(http.MethodGet, "/healthz", nil).Refused(503, "DATA_DAMAGED")
	usher(t, p.URL, false, "nothing was saved", "backup", saved)
	usher(t, p.URL, true, "that are intact", "backup", saved, "--anyway")
	p.stop()
	if n := strings.Count(p.stderr.String(), "the data is damaged"); n != 1 {
		t.Errorf("it was logged %d times:\n%s", n, &p.stderr)
	}

	usher(t, "", false, "--repair", "check", "--data", data)
	usher(t, "", true, "The data is sound", "check", "--data", data, "--repair")
	usher(t, "", true, "No damage", "check", "--data", data)
}

func TestAFileThatHasLostPagesIsRefusedAndCanBeRestored(t *testing.T) {
	t.Parallel()
	data, saved, branchID := stoppedHall(t)
	rewriteData(t, data, func(file []byte) []byte {
		for at := 0; at < len(file); at += os.Getpagesize() {
			if page := file[at : at+os.Getpagesize()]; bytes.Contains(page, []byte("\x00TICKET\xfc")) {
				clear(page)
			}
		}
		return file
	})
	usher(t, "", false, "usher check --data", "serve", "--data", data)
	usher(t, "", false, "will not start", "check", "--data", data)
	usher(t, "", true, "Restored", "restore", saved, "--data", data)
	rewriteData(t, data, func([]byte) []byte { return nil })
	usher(t, "", false, "at 0 bytes", "serve", "--data", data)
	usher(t, "", false, "only a backup", "check", "--data", data, "--repair")
	usher(t, "", true, "Restored", "restore", saved, "--data", data)

	p := startServer(t, "--data", data)
	halltest.Branch{Caller: p.Caller, ID: branchID}.LineIs("GENERAL", "A001 A002 A003")
	p.Do(http.MethodGet, "/healthz", nil).OK()
}

func TestInterruptedBackupsAndRestoresLeaveNoLitter(t *testing.T) {
	t.Parallel()
	stalled := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	t.Cleanup(stalled.Close)
	for name, begin := range map[string]func(dir string) *exec.Cmd{
		"backup": func(dir string) *exec.Cmd {
			return command("", []string{"USHER_URL=" + stalled.URL}, "backup", filepath.Join(dir, "hall.backup"))
		},
		"restore": func(dir string) *exec.Cmd { return command("", nil, "restore", "-", "--data", dir) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, litter := t.TempDir(), ""
			for _, signal := range []os.Signal{os.Kill, os.Interrupt} {
				cmd := begin(dir)
				if _, err := cmd.StdinPipe(); err != nil {
					t.Fatal(err)
				}
				if err := cmd.Start(); err != nil {
					t.Fatal(err)
				}
				t.Cleanup(func() { _ = cmd.Process.Kill() })
				halltest.Eventually(t, "a new draft, and no other, is there", func() bool {
					entries, _ := os.ReadDir(dir)
					if len(entries) != 1 || entries[0].Name() == litter {
						return false
					}
					litter = entries[0].Name()
					return true
				})
				if err := cmd.Process.Signal(signal); err != nil || cmd.Wait() == nil {
					t.Fatalf("%v did not make it fail: %v", signal, err)
				}
			}
			if entries, _ := os.ReadDir(dir); len(entries) != 0 {
				t.Errorf("it left %v", entries)
			}
		})
	}
}

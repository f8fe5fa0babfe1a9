package zone

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

func offsetIn(t *testing.T, name string) string {
	t.Helper()
	location, ok := Find(name)
	if !ok {
		t.Fatalf("%s is missing", name)
	}
	return time.Date(2026, time.December, 15, 12, 0, 0, 0, time.UTC).In(location).Format("-07:00")
}

func TestTheRulesAreCurrent(t *testing.T) {
	if got := offsetIn(t, "America/Vancouver"); got != "-07:00" || Version() < "2026f" {
		t.Errorf("in the rules of %s, Vancouver's December is at %s", Version(), got)
	}
}

// The time package reads ZONEINFO once, so the test runs again in a process whose host has other rules.
func TestTheHostsRulesAreNotUsed(t *testing.T) {
	if os.Getenv("USHER_TEST_OLD_ZONES") != "" {
		if host, err := time.LoadLocation("Japan"); err != nil || time.Now().In(host).Format("-07:00") != "+00:00" {
			t.Fatalf("the host's rules were not replaced: %v", err)
		}
		if got := offsetIn(t, "Japan"); got != "+09:00" {
			t.Errorf("Japan is at %s", got)
		}
		return
	}
	folder := t.TempDir()
	// A TZif file of one local time, UTC, and no transitions.
	utc := "TZif" + string(make([]byte, 32)) + "\x00\x00\x00\x01\x00\x00\x00\x04" + string(make([]byte, 6)) + "UTC\x00"
	if err := os.WriteFile(filepath.Join(folder, "Japan"), []byte(utc), 0o600); err != nil {
		t.Fatal(err)
	}
	again := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), "USHER_TEST_OLD_ZONES=1", "ZONEINFO="+folder)
	if said, err := again.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
}

func TestEveryZoneLoads(t *testing.T) {
	count := 0
	for name := range entries() {
		if location, ok := Find(name); !ok || location.String() != name {
			t.Errorf("%s gives %v", name, location)
		}
		count++
	}
	if count < 590 {
		t.Errorf("there are only %d zones", count)
	}
	for _, known := range knownAs {
		offsetIn(t, known.zone)
	}
}

func TestNames(t *testing.T) {
	for written, want := range map[string]string{
		"asia/shanghai": "Asia/Shanghai", "utc": "UTC", "US/Pacific": "US/Pacific", "Asia/Calcutta": "Asia/Calcutta",
		"posix/Europe/Paris": "Europe/Paris", "right/UTC": "UTC", "Asia//Tokyo": "Asia/Tokyo",
		"": "", "Local": "", "Asia": "", Version(): "",
	} {
		if location, ok := Find(written); ok != (want != "") || (ok && location.String() != want) {
			t.Errorf("%q gives %v, want %q", written, location, want)
		}
	}
}

func TestSuggestions(t *testing.T) {
	for written, want := range map[string]string{
		"Beijing": "Asia/Shanghai", "Asia/Beijing": "Asia/Shanghai", "北京时间": "Asia/Shanghai", "UTC+8": "Asia/Shanghai",
		"GMT+08:00": "Asia/Shanghai", "(UTC+08:00) Beijing": "Asia/Shanghai", "+0530": "Asia/Kolkata", "UTC-5": "Etc/GMT+5",
		"New York": "America/New_York", "Canada/Vancover": "America/Vancouver", "PST": "America/Los_Angeles",
		"UTC+99": "", "UTC+1:15": "", "the moon": "", "": "", "CST": "",
	} {
		if got := Suggest(written); got != want {
			t.Errorf("for %q it suggests %q, want %q", written, got, want)
		}
	}
}

package main

import (
	"bytes"
	"strings"
	"testing"

	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/zone"
)

const withSlips = `branchId: 7
name: "Hillside 👩\u200d🔬"
timeZone: Asia/Shanghai
announcement: Desk #3 is closed
hours: {open: [{from: 9:00, to: 5:00}]}
services: [{serviceType: GENERAL, prefix: A, dailyCap: 1.000}]
`

func TestApplyShowsEachWarningOnce(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t)
	apply := func(file, language, outcome string, warnings []string, flags ...string) {
		t.Helper()
		var stdout, stderr bytes.Buffer
		cmd := command("", []string{"USHER_URL=" + h.URL, "USHER_KEY=" + h.Key, "LANG=" + language}, append([]string{"apply", "-"}, flags...)...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(file), &stdout, &stderr
		err := cmd.Run()
		lines := strings.Split(strings.TrimSpace(stderr.String()), "\n")
		if err != nil || !strings.Contains(stdout.String(), outcome) || len(lines) != len(warnings) {
			t.Fatalf("want %s, got %v:\n%s%s", outcome, err, &stdout, &stderr)
		}
		for i, want := range warnings {
			if !strings.Contains(lines[i], want) {
				t.Errorf("%s: %q lacks %q", outcome, lines[i], want)
			}
		}
	}
	english := []string{`line 4: branch 7: announcement: read as "Desk"`, "line 5: branch 7: hours.open[0].to: read as 09:00 to 05:00", "1.000 was read as 1"}
	chinese := []string{"被当作注释", "共 20 小时", "如果是指 1000"}
	apply(withSlips, "", "\"Hillside 👩\u200d🔬\": would be created", english, "--dry-run")
	apply(withSlips, "en_GB.UTF-8", "created", english)
	apply(withSlips, "zh_CN.UTF-8", "unchanged", chinese)
	apply(withSlips+"dayStartsAt: 1pm\n", "zh_CN.UTF-8", "-> \"13:00\"", append(chinese, "第 7 行，网点 7，dayStartsAt：营业日 2030-03-04 尚未结束"))
}

func TestVersionNamesTheZoneRules(t *testing.T) {
	t.Parallel()
	usher(t, "", true, "time zone rules "+zone.Version(), "--version")
}

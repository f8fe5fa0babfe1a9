//go:build unix

package rig

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/usher/usher/infra/stack"
	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/table/tabletest"
)

const (
	root         = "../.."
	templatePath = root + "/template.yaml"
	// programs outlasts the run, so that only what has changed is linked again.
	programs = root + "/bin/rig"
)

var build = sync.OnceValue(func() error {
	s, err := stack.Read(templatePath, nil)
	if err != nil || os.Getenv("USHER_RIG") == "built" {
		return err
	}
	command := exec.Command("go", "build", "-tags=lambda.norpc", "-ldflags=-s -w", "-o", "bin/rig/", "./cmd/usher", "./infra/rig/baseline")
	for _, f := range s.Functions() {
		command.Args = append(command.Args, "./"+f.CodeURI)
	}
	command.Dir = root
	if out, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("building the bootstraps: %w\n%s", err, out)
	}
	return nil
})

func deploy(t testing.TB, o Options) *Rig {
	t.Helper()
	if os.Getenv("USHER_RIG") == "" {
		t.Skip("the rig links every function; `make rig` runs it, and USHER_RIG=built does so with the programs already in bin/rig")
	}
	must(t, build())
	if o.Template == "" {
		o.Template = templatePath
	}
	if o.Bootstraps = programs; o.After == nil {
		o.StandIn = tabletest.DynamoEndpoint(t)
	} else {
		o.StandIn = o.After.options.StandIn
	}
	return Start(t, o)
}

// usher is the operator's command, with dummy credentials and no settings of this machine's.
func usher(t testing.TB, r *Rig, key string, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), filepath.Join(programs, "usher"), args...)
	command.Env = []string{
		"USHER_URL=" + r.URL, "USHER_ADMIN_KEY=" + key, "USHER_TABLE=" + r.Table,
		"AWS_ACCESS_KEY_ID=test", "AWS_SECRET_ACCESS_KEY=test", "AWS_REGION=" + stack.Region, "AWS_EC2_METADATA_DISABLED=true",
		"AWS_ENDPOINT_URL=" + r.options.StandIn,
	}
	return command
}

// firstAdmin runs the command that the stack's outputs give the operator.
func firstAdmin(t testing.TB, r *Rig) *halltest.Hall {
	t.Helper()
	_, args, _ := strings.Cut(r.Stack.Outputs["FirstAdminKey"], " usher ")
	key, err := usher(t, r, "", strings.Fields(args)...).Output()
	must(t, err)
	return halltest.At(t, r.URL, strings.TrimSpace(string(key)))
}

func succeeds(t testing.TB, command *exec.Cmd) string {
	t.Helper()
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, out)
	}
	return string(out)
}

func sampleEvent(t testing.TB, name string) []byte {
	t.Helper()
	event, err := os.ReadFile(filepath.Join(root, "events", name+".json"))
	must(t, err)
	return event
}

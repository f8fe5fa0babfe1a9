package stack_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/usher/usher/infra/stack"
)

func unresolved(t *testing.T, path string, leftOut string) []string {
	t.Helper()
	var file struct{ Parameters parameters }
	text, err := os.ReadFile("../sam-local.json")
	if err == nil {
		err = json.Unmarshal(text, &file)
	}
	if err != nil {
		t.Fatal(err)
	}
	delete(file.Parameters, leftOut)
	s, err := stack.ReadAsSAMLocal(path, parameters{"Cache": "false"})
	if err != nil {
		t.Fatal(err)
	}
	return s.Unresolved(file.Parameters)
}

// The CLI takes an unresolved CorsConfiguration for one that allows no origin, which is the default.
func TestSAMLocalResolvesAllThatItHandsOnButCORS(t *testing.T) {
	if got := unresolved(t, template, ""); !slices.Equal(got, []string{"HttpApi: CorsConfiguration"}) {
		t.Errorf("unresolved: %v", got)
	}
}

func TestWhatSAMLocalCannotResolveIsFound(t *testing.T) {
	for _, c := range []struct{ path, leftOut, want string }{
		{stack.Spoil(t, template, "HttpApi", `- \{\}`, "- !Ref AWS::NoValue"), "", "HttpApi: StageVariables"},
		{stack.Spoil(t, template, "HttpApi", `!Sub \$\{StaffPool.Outputs.Issuer\}\n.*\n.*`, "a\n        - B: !GetAtt StaffPool.Outputs.Issuer"), "", "HttpApi: StageVariables"},
		{stack.Spoil(t, template, "NotifyFunction", "!Ref Sms", "!GetAtt AlarmTopic.TopicName"), "", "NotifyFunction: USHER_SMS"},
		{stack.Spoil(t, template, "NotifyFunction", "!Ref Sms", "!Sub ${AlarmTopic.TopicName}"), "", "NotifyFunction: USHER_SMS"},
		{template, "USHER_SOCKET_URL", "PagesFunction: USHER_SOCKET_URL"},
		{template, "USHER_EVENTS_QUEUE", "TakeTicketFunction: USHER_EVENTS_QUEUE"},
	} {
		if got := unresolved(t, c.path, c.leftOut); !slices.Contains(got, c.want) {
			t.Errorf("%s was not found among %v", c.want, got)
		}
	}
}

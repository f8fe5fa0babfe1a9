package input_test

import (
	"bytes"
	"testing"

	"github.com/usher/usher/pkg/input"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/wire"
)

// Any body is either refused with a 400 that names a field, or has one canonical form that decodes to itself.
func FuzzDecode(f *testing.F) {
	f.Add(`{"branchId":"1","name":"x","timeZone":"UTC","services":[{"serviceType":"a","prefix":"A","rules":{"requeue":"HOLD"}}],` +
		`"hours":{"open":[{"from":"9:00","to":"24:00"}]},"windows":[{"windowId":1,"windowNo":1,"serviceTypes":["a"],"weights":{"a":2.0}}]}`)
	f.Add(`{"branchId":1,"name":"x","timeZone":"UTC","notices":{"english":{"called":"{ticketNo} at {window}"},"sms":{"countryCodes":["+1"]},` +
		`"wechat":{"templateId":"t","fields":{"thing2":"{hint}"}}},"services":[{"serviceType":"a","prefix":"A",` +
		`"checklist":{"items":[{"id":"r","text":"Receipt"}]},"form":{"fields":[{"id":"f","label":"Fault","options":["x","y"]}]}}]}`)
	f.Add(`{"branchId":1e400,"services":[null],"":{"a":[[["\"]"]]]}}`)
	f.Fuzz(func(t *testing.T, body string) {
		decode := func(body []byte) ([]byte, error) {
			fields, err := input.Parse(body)
			if err != nil {
				return nil, err
			}
			var in wire.PutBranch
			canonical, err := input.Decode(fields, &in)
			if err != nil {
				return nil, err
			}
			return canonical, in.Validate()
		}
		canonical, err := decode([]byte(body))
		if err != nil {
			if refused := refusal.As(err); refused == nil || refused.Status != 400 || refused.Field == "" {
				t.Fatalf("not a clear refusal: %#v", err)
			}
			return
		}
		if again, err := decode(canonical); err != nil || !bytes.Equal(again, canonical) {
			t.Fatalf("%s became %s (%v)", canonical, again, err)
		}
	})
}

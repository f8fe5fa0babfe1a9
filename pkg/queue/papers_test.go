package queue_test

import (
	"testing"

	"github.com/usher/usher/pkg/papers"
	"github.com/usher/usher/pkg/queue"
)

// A branch file is validated before it is compared with the stored branch, so the defaults must come from Validate.
func TestValidateFillsInTheDefaultsOfPapers(t *testing.T) {
	service := queue.Service{
		Type: "REPAIR", Prefix: "R",
		Checklist: &papers.Checklist{Items: []papers.Item{{ID: "receipt", Text: "The receipt"}}},
		Form:      &papers.Form{Fields: []papers.Field{{ID: "device", Label: "Device"}}},
	}
	d := queue.Description{Name: "Riverside", TimeZone: "UTC", Services: []queue.Service{service}}
	if err := d.Validate(); err != nil || service.Checklist.Items[0].Kind != "paper" || service.Form.Fields[0].Type != "text" {
		t.Fatalf("%v: %+v, %+v", err, service.Checklist, service.Form)
	}
}

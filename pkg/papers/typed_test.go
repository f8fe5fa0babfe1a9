package papers

import (
	"fmt"
	"testing"
)

func TestAnswersAsPeopleTypeThem(t *testing.T) {
	form := Form{Fields: []Field{{ID: "born", Type: typeDate}, {ID: "count", Type: typeNumber}, {ID: "phone", Type: typePhone}}}
	answers, err := form.Read("values", map[string]any{"born": "1990年3月7日", "count": "４０", "phone": "+86\u00a0138\u00a00013\u00a08000"})
	if got := fmt.Sprint(Values(answers)); err != nil || got != "map[born:1990-03-07 count:40 phone:+86 138 0013 8000]" {
		t.Errorf("got %s, %v", got, err)
	}
}

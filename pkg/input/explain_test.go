package input_test

import (
	"testing"

	"github.com/usher/usher/pkg/input"
	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/words"
)

type bounded struct {
	Count int            `json:"count,omitempty" minimum:"1" maximum:"9007199254740991"`
	Share float64        `json:"share,omitempty" maximum:"0.5"`
	Name  string         `json:"name,omitempty" minLength:"2" maxLength:"3"`
	Tags  []string       `json:"tags,omitempty" minItems:"1" maxItems:"2" enum:"a,b"`
	Table map[string]int `json:"table,omitempty" minProperties:"1" maxProperties:"1"`

	// Only a tag says how a field may be written, whatever its name.
	Paid  int    `json:"paId,omitempty"`
	Code  int    `json:"code,omitempty" accept:"string"`
	Label string `json:"label,omitempty" accept:"number"`
	Day   string `json:"day,omitempty" format:"date"`
}

func TestARefusalNamesTheBoundThatWasBroken(t *testing.T) {
	for body, want := range map[string][2]string{
		`{"count":0}`:                {"count: must be at least 1", "count：不能小于 1"},
		`{"count":9007199254740992}`: {"count: must be at most 9007199254740991", "count：不能大于 9007199254740991"},
		`{"share":0.75}`:             {"share: must be at most 0.5", "share：不能大于 0.5"},
		`{"name":"长"}`:               {"name: needs at least 2 characters", "name：至少需要 2 个字符"},
		`{"name":"four"}`:            {"name: may have at most 3 characters", "name：最多 3 个字符"},
		`{"tags":[]}`:                {"tags: needs at least 1 item", "tags：至少需要 1 项"},
		`{"tags":["a","a","a"]}`:     {"tags: may have at most 2 items", "tags：最多 2 项"},
		`{"tags":["a","c"]}`:         {"tags[1]: must be one of a, b", "tags[1]：必须是 a, b 之一"},
		`{"table":{}}`:               {"table: needs at least 1 item", "table：至少需要 1 项"},
		`{"table":{"a":1,"b":2}}`:    {"table: may have at most 1 items", "table：最多 1 项"},
		`{"paId":"1"}`:               {"paId: must be a whole number", "paId：必须是整数"},
	} {
		_, err := decodeBounded(body)
		if got := refusal.As(err); got == nil || [2]string{got.Error(), got.Text.In(words.Chinese)} != want {
			t.Errorf("%s gave %#v; want %q", body, err, want)
		}
	}
}

func TestATagAllowsAnotherSpelling(t *testing.T) {
	got, err := decodeBounded(`{"code":"12","label":34,"day":"2030/3/4"}`)
	if err != nil || got.Code != 12 || got.Label != "34" || got.Day != "2030/3/4" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func decodeBounded(body string) (into bounded, err error) {
	fields, err := input.Parse([]byte(body))
	if err == nil {
		_, err = input.Decode(fields, &into)
	}
	return into, err
}

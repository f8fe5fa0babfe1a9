package refusal_test

import (
	"encoding/json"
	"testing"

	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/words"
)

func TestAStoredRefusalIsWordedWhenItIsReplayed(t *testing.T) {
	stored, err := json.Marshal(refusal.Conflict("LINE_PAUSED", "refusal.paused", "service", "VIP").In("serviceType"))
	var replayed refusal.Error
	var ofRelease1 struct{ En, Zh string }
	if err != nil || json.Unmarshal(stored, &replayed) != nil || json.Unmarshal(stored, &ofRelease1) != nil {
		t.Fatal(err, string(stored))
	}
	if got := replayed.Text.In("es"); got != "serviceType: los turnos para VIP están en pausa" || replayed.Name != "LINE_PAUSED" {
		t.Errorf("%s: %s", replayed.Name, got)
	}
	if ofRelease1.En != "serviceType: taking is paused for VIP" || ofRelease1.Zh != "serviceType：VIP 已暂停取号" {
		t.Errorf("release 1 would read %+v", ofRelease1)
	}
}

func TestARefusalOfAnotherReleaseKeepsItsMessages(t *testing.T) {
	for _, text := range []string{"", `"text": {"id": "refusal.sinceRenamed"},`} {
		var replayed refusal.Error
		if err := json.Unmarshal([]byte(`{`+text+`"status": 409, "name": "QUEUE_EMPTY", "en": "nobody", "zh": "无人"}`), &replayed); err != nil {
			t.Fatal(err)
		}
		if got := replayed.Error() + replayed.Text.In(words.Chinese) + replayed.Text.In("fr"); got != "nobody无人nobody" {
			t.Error(got)
		}
	}
}

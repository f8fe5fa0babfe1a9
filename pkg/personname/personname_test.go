package personname_test

import (
	"testing"

	"github.com/usher/usher/pkg/personname"
)

func TestAMaskLeavesOnlyAHint(t *testing.T) {
	for name, want := range map[string]string{
		"张三": "张*", "王小明": "王*明", "欧阳娜娜": "欧**娜", "张": "*", "张 三": "张*", "阿依古丽·买买提": "阿**提", "𠮷田太郎": "𠮷**郎",
		"김민준": "김*준", "山田 はな": "山**な", "王小明 (Tom)": "王*明", "Wang 明": "*",
		"Maria Garcia": "M*** G***", "al": "A***", "Émile Zola": "É*** Z***", "E\u0301mile": "E\u0301***", "Иван Петров": "И*** П***",
		"محمد علي": "م*** ع***", "Juan de la Cruz Ortiz": "J*** D*** L***", "<b>Ann</b>": "B***",
		"": "", "604 555 0100": "", "🙂": "", "ann@example.org": "A***",
	} {
		if got := personname.Mask(name); got != want {
			t.Errorf("%q is masked as %q, want %q", name, got, want)
		}
	}
}

func TestASearchFindsWhatAClerkWouldExpect(t *testing.T) {
	for _, c := range []struct {
		typed, name, phone string
		want               bool
	}{
		{"garcia", "María García", "", true}, {"GARC mar", "María García", "", true}, {"obrien", "Pat O’Brien", "", true},
		{"小明", "王小明", "", true}, {"王 小明", "王小明", "", true}, {"ｍａｒｉａ", "Maria", "", true}, {"maria lopez", "María García", "", false},
		{"dang", "Đặng", "", true}, {"lukasz", "Łukasz", "", true}, {"soren", "Søren", "", true}, {"YILDIZ", "Yıldız", "", true},
		{"ΝΙΚΟΣ", "Νίκος", "", true}, {"STRAUSS", "Strauß", "", true},
		{"0100", "", "+1 (604) 555-0100", true}, {"555 0100", "", "6045550100", true}, {"+1 604 555 0100", "", "604-555-0100", true},
		{"07700 900123", "", "+44 7700 900123", true}, {"+44 7700 900123", "", "07700 900123", true}, {"ann 0100", "Ann", "6045550100", true},
		{"01", "", "6045550100", false}, {"0199", "", "6045550100", false}, {"a001", "Ann", "", true}, {"a00", "Ann", "", false},
		{"mrn-77", "", "", true}, {"?!", "Ann", "6045550100", false},
	} {
		if got := personname.SearchFor(c.typed).Finds(c.name, c.phone, "A001", "MRN-77", ""); got != c.want {
			t.Errorf("%q in %q and %q: %v", c.typed, c.name, c.phone, got)
		}
	}
}

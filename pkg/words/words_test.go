package words_test

import (
	"testing"

	"github.com/usher/usher/pkg/words"
)

func TestMatch(t *testing.T) {
	for accepted, want := range map[string]words.Language{
		"": "", "*": "", "tlh": "", "not a language": "",
		"en-GB,en;q=0.9": "en", "es-419": "es", "pt_BR": "pt", "FR-ca": "fr", "ar-EG": "ar",
		"zh": "zh-CN", "zh-TW": "zh-CN", "zh-Hans-CN": "zh-CN", "zh_CN_#Hans": "zh-CN", "zh_CN.UTF-8": "zh-CN", "zh;q=1, xx;q=0.5": "zh-CN",
		"tlh, de;q=0.8, en;q=0.5": "de", "en;q=0.2, fr;q=0.9": "fr", "es;q=0, en": "en",
	} {
		if got := words.Match(accepted); got != want {
			t.Errorf("%q gives %q, want %q", accepted, got, want)
		}
	}
}

func TestMatchBetweenTwoCataloguesOfOneLanguage(t *testing.T) {
	for accepted, want := range map[string]words.Language{"zh": "zh-CN", "zh-HK": "zh-TW", "zh-Hant": "zh-TW"} {
		if got := words.MatchAmong([]words.Language{"en", "zh-CN", "zh-TW"}, accepted); got != want {
			t.Errorf("%q gives %q, want %q", accepted, got, want)
		}
	}
}

func TestPluralFormsFollowTheLanguage(t *testing.T) {
	for _, c := range []struct {
		language words.Language
		count    int
		want     string
	}{
		{"es", 1, "1 persona delante de usted"}, {"es", 0, "0 personas delante de usted"}, {"fr", 0, "0 personne devant vous"},
		{"ar", 2, "أمامك شخصان"}, {"ar", 3, "أمامك 3 أشخاص"}, {"ar", 11, "أمامك 11 شخصًا"}, {"ar", 100, "أمامك 100 شخص"},
		{"zh-CN", 1, "前面还有 1 位"},
	} {
		if got := words.Say("hall.ahead", "count", c.count).In(c.language); got != c.want {
			t.Errorf("%s, %d: %s", c.language, c.count, got)
		}
	}
}

func TestWhatALanguageLacksIsInEnglish(t *testing.T) {
	for _, l := range []words.Language{"es", "", "dropped"} {
		if got := words.Say("setup.windowIdle", "windowNo", 3).In(l); got != "window 3 has no ticket" {
			t.Errorf("%q: %s", l, got)
		}
	}
}

func TestAValueStaysText(t *testing.T) {
	if got := words.Say("refusal.inField", "field", "{why}", "why", "%d {field}").In(words.English); got != "{why}: %d {field}" {
		t.Error(got)
	}
}

func TestAnOwnNameIsFoundUnderAnyTagOfItsLanguage(t *testing.T) {
	name := words.Text{Plain: "Repairs", Names: map[string]string{"pt-BR": "Consertos", "zh": "维修"}}
	for l, want := range map[words.Language]string{"pt": "Consertos", words.Chinese: "维修", "de": "Repairs", "": "Repairs"} {
		if got := name.In(l); got != want {
			t.Errorf("%q: %s", l, got)
		}
	}
}

package hall_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

func described(t *testing.T, changes M) (*halltest.Hall, halltest.Branch) {
	t.Parallel()
	h := halltest.Start(t)
	return h, h.NewBranch(changes)
}

func openFor(span M) M { return M{"hours": M{"open": []M{span}}} }

func withServices(services ...M) M { return M{"services": services, "windows": nil} }

func withCap(dailyCap any) M {
	return withServices(M{"serviceType": "GENERAL", "prefix": "A", "dailyCap": dailyCap})
}

func withPrefixes(first, second string) M {
	return withServices(M{"serviceType": "GENERAL", "prefix": first}, M{"serviceType": "VIP", "prefix": second})
}

func TestSettingsAreStoredInOneFormHoweverTheyWereTyped(t *testing.T) {
	_, b := open(t, nil)
	for _, c := range []struct{ typed, want M }{
		{openFor(M{"from": "9am", "to": "5:30 PM"}), M{"hours.open.0.from": "09:00", "hours.open.0.to": "17:30"}},
		{openFor(M{"from": "09:00:00", "to": "17：00"}), M{"hours.open.0.from": "09:00", "hours.open.0.to": "17:00"}},
		{openFor(M{"from": "18:00", "to": "02:00", "days": []string{"Monday"}}), M{"hours.open.0.days": []string{"mon"}}},
		{openFor(M{"from": "08:00", "to": "00:00", "days": []string{"Wed", "Mon-Fri"}}), M{"hours.open.0.days": strings.Fields("wed mon tue thu fri")}},
		{M{"hours": M{"open": []M{{"from": "00:00", "to": "00:00"}}, "breaks": []M{{"from": "2am", "to": "3am"}}}}, M{"hours.breaks.0.to": "03:00"}},
		{M{"rules": M{"peakHours": []M{{"days": []string{"周六"}, "from": "下午2点", "to": "5pm"}}}}, M{"rules.peakHours.0": M{"days": []string{"sat"}, "from": "14:00", "to": "17:00"}}},
		{M{"hours": M{"holidays": []string{"2027/10/1", "2028/1/1 - 2028/1/3"}}}, M{"hours.holidays": []string{"2027-10-01", "2028-01-01..2028-01-03"}}},
		{M{"hours": M{"dates": []M{{"date": "2027/10/9", "from": "9am", "to": "noon"}}}}, M{"hours.dates.0": M{"date": "2027-10-09", "from": "09:00", "to": "12:00"}}},
		{M{"timeZone": "asia/shanghai", "dayStartsAt": "4am"}, M{"timeZone": "Asia/Shanghai", "dayStartsAt": "04:00"}},
		{withCap("４０"), M{"services.0.dailyCap": 40}},
		{withCap("1 000"), M{"services.0.dailyCap": 1000}},
		{withCap(json.Number("40.0")), M{"services.0.dailyCap": 40}},
		{withPrefixes("ａ", "से"), M{"services.0.prefix": "A", "services.1.prefix": "से"}},
		{M{"locale": "zh_CN", "languages": []string{"zh-TW", "en-GB"}}, M{"locale": "zh-CN"}},
		{M{"notices": M{"sms": M{"countryCodes": []string{"0086", "＋１"}}}}, M{"notices.sms.countryCodes": []string{"+86", "+1"}}},
	} {
		b.Describe(c.typed).OK().Has(c.want).Has(M{"warnings": nil})
	}
}

func TestProbableSlipsAreStoredWithAWarning(t *testing.T) {
	h := halltest.Start(t)
	for _, c := range []struct {
		typed                   M
		field, english, chinese string
	}{
		{openFor(M{"from": "9:00", "to": "5:00"}), "hours.open[0].to", "09:00 to 05:00 the next day, which is 20 hours; to end the same day, write 17:00", "共 20 小时"},
		{M{"hours": M{"breaks": []M{{"from": "12:00", "to": "1:00"}}}}, "hours.breaks[0].to", "12:00 to 01:00 the next day, which is 13 hours", "请写 13:00"},
		{openFor(M{"from": "9:00", "to": "9:00"}), "hours.open[0].to", "24 hours", "请写 21:00"},
		{openFor(M{"from": "1:00", "to": "5:00"}), "hours.open[0].from", "write 13:00 to 17:00", "凌晨"},
		{M{"hours": M{"dates": []M{{"date": "2030-03-09", "from": "17:00", "to": "09:30"}}}}, "hours.dates[0].to", "16.5 hours", "16.5 小时"},
		{
			withServices(M{"serviceType": "A", "prefix": "A", "rules": M{"peakHours": []M{{"from": "11:00", "to": "2:00"}}}}),
			"services[0].rules.peakHours[0].to", "15 hours", "15 小时",
		},
		{withCap(json.Number("1.000")), "services[0].dailyCap", "read as 1; if 1000 was meant", "如果是指 1000"},
		{M{"timeZone": "Etc/GMT+8"}, "timeZone", "UTC-08:00, where it is now 2030-03-03 17:00", "2030-03-03 17:00"},
		{M{"timeZone": "EST"}, "timeZone", "summer time", "夏令时"},
		{withPrefixes("A", "Ａ"), "services[1].prefix", "one prefix", "同一个前缀"},
		{withPrefixes("AB", "аβ"), "services[1].prefix", "looks like the AB of GENERAL", "外形相同"},
		{M{"languages": []string{"en", "cn"}}, "languages[1]", "did you mean zh-CN?", "是否想写 zh-CN"},
		{M{"locale": "tlh"}, "locale", "they use English", "将使用英语"},
	} {
		b := h.NewBranch(c.typed)
		for language, want := range map[string]string{"en": c.english, "zh-CN": c.chinese} {
			answer := b.By(b.With("Accept-Language", language)).Describe(c.typed).OK().Has(M{"warnings.0.field": c.field, "warnings.1": nil})
			if got := answer.Str("warnings.0.message"); !strings.Contains(got, want) {
				t.Errorf("%s: %q lacks %q", c.field, got, want)
			}
			// An answer can be sent back as it came.
			b.Do("PUT", fmt.Sprint("/api/queue/branches/", b.ID), answer.Raw).OK()
		}
		b.Get("/branches/%d", b.ID).OK().Has(M{"warnings": nil})
	}
}

func TestWhatCannotBeReadOneWayIsRefusedWithTheCause(t *testing.T) {
	_, b := open(t, nil)
	holiday := func(day string) M { return M{"hours": M{"holidays": []string{day}}} }
	dated := func(date string, lastTicketMinutes int) M {
		return M{"hours": M{"dates": []M{{"date": date, "from": "09:00", "to": "10:00"}}, "lastTicketMinutes": lastTicketMinutes}}
	}
	for words, typed := range map[string]M{
		"can be read as 2027-10-01 or as 2027-01-10": holiday("1/10/2027"),
		"ends before it starts":                      holiday("2027-10-07..2027-10-01"),
		"longer than 366 days":                       holiday("2027-10-01..2072-10-07"),
		`dates[0].date: "2027-02-30" is not a day`:   dated("2027-02-30", 0),
		"no time for tickets in dates[0]":            dated("2027-10-09", 60),
		"can be read as 1000 or as 1;":               withCap("1.000"),
		"can be read as 1500 or as 1.5;":             withCap(json.Number("1.500")),
		`"Beijing"; use Asia/Shanghai, or`:           {"timeZone": "Beijing"},
		`"UTC+8"; use Asia/Shanghai, or`:             {"timeZone": "UTC+8"},
		"must be 1 to 4 letters":                     withPrefixes("A", "A\ufe0f"),
	} {
		b.Describe(typed).Refused(400, "INVALID_INPUT", words)
	}
}

func TestAWeekOfHolidaysAndAWorkingSaturday(t *testing.T) {
	h, b := described(t, M{"hours": M{
		"open":     []M{{"days": []string{"Mon-Fri"}, "from": "9am", "to": "5pm"}},
		"holidays": []string{"2030-03-05..2030-03-11"}, "dates": []M{{"date": "2030-03-16", "from": "9am", "to": "noon"}},
	}})
	var days []string
	for range 14 {
		if b.Board().At("services.0.taking").Raw == true {
			days = append(days, b.Take("GENERAL").OK().Str("takeTime")[8:10])
		}
		h.Advance(24 * time.Hour)
	}
	same(t, strings.Join(days, " "), "04 12 13 14 15 16")
}

func TestVancouverStaysOnSummerTime(t *testing.T) {
	_, b := described(t, M{"timeZone": "America/Vancouver"})
	b.Board().Has(M{"time": "2030-03-03T18:00:00-07:00"})
}

func TestAFullWidthPrefixNeverRepeatsANumber(t *testing.T) {
	_, b := described(t, withPrefixes("Ａ", "A"))
	b.Take("GENERAL").OK().Has(M{"ticketNo": "A001"})
	b.Take("VIP").OK().Has(M{"ticketNo": "A002"})
	b.Describe(withPrefixes("Ａ", "V")).OK()
	b.Take("GENERAL").OK().Has(M{"ticketNo": "A003"})
}

func TestAStoredFullWidthPrefixKeepsItsNumbers(t *testing.T) {
	h, b := described(t, withPrefixes("A", "V"))
	tx := store.New(h.Table).Begin(t.Context(), h.Now().UnixMilli())
	stored, err := store.Get[queue.Branch](tx, store.BranchKey(b.ID))
	if err != nil {
		t.Fatal(err)
	}
	stored.Services[0].Prefix = "Ａ"
	tx.SaveBranch(stored)
	if err := tx.Commit(); err != nil {
		t.Fatal(err)
	}
	b.Take("GENERAL").OK().Has(M{"ticketNo": "Ａ001"})
	b.Describe(withPrefixes("Ａ", "V")).OK()
	b.Take("GENERAL").OK().Has(M{"ticketNo": "Ａ002"})
}

func TestAScriptThatWritesVowelsAsMarks(t *testing.T) {
	_, b := described(t, M{
		"services": []M{{"serviceType": "सेवा", "prefix": "से", "form": M{"fields": []M{{"id": "नाम", "label": "नाम"}}}}},
		"windows":  []M{{"windowId": 1, "serviceTypes": []string{"सेवा"}}},
	})
	b.Take("सेवा").OK().Has(M{"serviceType": "सेवा", "ticketNo": "से001"})
	b.Get("/tickets?branchId=%d&ticketNo=से1", b.ID).OK().Has(M{"items.0.ticketNo": "से001"})
	same(t, serve(b, 1, 1), "से001")
}

func TestTextsGoToTheNumberThatWasMeant(t *testing.T) {
	h, p := startWithProviders(t)
	for _, c := range []struct{ code, written, want string }{
		{"+44", "+44 (0)7700 900123", "+447700900123"},
		{"+86", "13800138000", "+8613800138000"},
		{"+86", "+86\u00a0138\u00a00013\u00a08001", "+8613800138001"},
	} {
		b := h.NewBranch(M{"notices": M{"sms": M{"countryCodes": []string{c.code}}}})
		id := b.Take("GENERAL").OK().ID()
		b.Act(id, "subscribe", M{"channel": "sms", "address": "+86 1380013"}).Refused(400, "INVALID_INPUT", "address", "too short")
		b.Act(id, "subscribe", M{"channel": "sms", "address": c.written}).OK()
		h.Server.Settle()
		same(t, len(p.texts), 1)
		same(t, (<-p.texts).Get("PhoneNumber"), c.want)
	}
}

package phonenumber

import (
	"strings"
	"testing"
)

func TestNumbersAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct{ codes, written, want string }{
		{"+44", "+44 (0)7700 900123", "+447700900123"},
		{"+44", "+4407700900123", "+447700900123"},
		{"+44", "07700 900123", "+447700900123"},
		{"+86", "13800138000", "+8613800138000"},
		{"+86", "8613800138000", "+8613800138000"},
		{"+86", "0086 138-0013-8000", "+8613800138000"},
		{"+86", "＋８６　１３８００１３８０００", "+8613800138000"},
		{"+1 +86", "\u202a+86\u00a0138\u00a00013\u00a08000\u202c", "+8613800138000"},
		{"+1 +86", "0086 13800138000", "+8613800138000"},
		{"+1604 +1778", "(604) 555‑0100", "+16045550100"},
		{"+1", "tel:+1.604.555.0100", "+16045550100"},
		{"+39", "+39 02 1234 5678", "+390212345678"},

		{"+86", "+86 1380013", "too short"},
		{"+86", "1380013800", "too short"},
		{"+86", "+86", "must be a phone number"},
		{"+1", "555 0100", "too short"},
		{"+86", "+86 138001380001", "too long"},
		{"+1 +86", "13800138000", "with its country code"},
		{"+86", "", "with its country code"},
		{"+1", "+1 604 555 0100 #12", "must be a phone number"},
		{"+86", "138OO138OOO", "without letters"},
	} {
		got, err := Read(c.written, strings.Fields(c.codes))
		if got != c.want && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%q at %s: got %q, %v; want %s", c.written, c.codes, got, err, c.want)
		}
	}
}

// Package phonenumber reads phone numbers as people type and paste them, by each country's own rules.
// Its library is large and loads those rules at start, so only what reads a number should link it.
package phonenumber

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nyaruka/phonenumbers"

	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/typed"
)

const field = "address"

// Read gives a number in E.164. If the branch's country codes are all of one country, the number may leave its own out.
// A refusal does not repeat the number.
func Read(written string, countryCodes []string) (string, error) {
	text := strings.TrimPrefix(typed.Plain(written), "tel:")
	// The library would dial letters as on a keypad, and so turn an O typed for a zero into a 6.
	if strings.ContainsFunc(text, unicode.IsLetter) {
		return "", refusal.Invalid(field, "refusal.phoneHasLetters")
	}
	if rest, ok := strings.CutPrefix(text, "00"); ok && homeRegion(countryCodes) == phonenumbers.UNKNOWN_REGION {
		text = "+" + rest
	}
	number, err := phonenumbers.Parse(text, homeRegion(countryCodes))
	switch {
	case errors.Is(err, phonenumbers.ErrTooShortNSN):
		return "", tooShort()
	case err != nil || number.GetExtension() != "":
		return "", refusal.Invalid(field, "refusal.needsCountryCode")
	}
	if err := checkLength(number); err != nil {
		return "", err
	}
	return phonenumbers.Format(number, phonenumbers.E164), nil
}

// checkLength passes any number as long as its country's mobile numbers: new ranges open faster than the library learns them.
func checkLength(number *phonenumbers.PhoneNumber) error {
	lengths := mobileLengths(int(number.GetCountryCode()))
	length := int32(len(phonenumbers.GetNationalSignificantNumber(number)))
	switch {
	case len(lengths) == 0 || slices.Contains(lengths, length) || phonenumbers.IsValidNumber(number):
		return nil
	case length < slices.Max(lengths):
		return tooShort()
	}
	return refusal.Invalid(field, "refusal.phoneTooLong")
}

func tooShort() error {
	return refusal.Invalid(field, "refusal.phoneTooShort")
}

func mobileLengths(callingCode int) []int32 {
	// The rules were loaded at start, or the library would have panicked then.
	all, _ := phonenumbers.MetadataCollection()
	var lengths []int32
	for _, region := range all.GetMetadata() {
		if int(region.GetCountryCode()) != callingCode {
			continue
		}
		own := region.GetMobile().GetPossibleLength()
		if len(own) == 0 {
			own = region.GetGeneralDesc().GetPossibleLength()
		}
		lengths = append(lengths, own...)
	}
	return lengths
}

// homeRegion is the one country of all the codes, if they have one.
func homeRegion(countryCodes []string) string {
	home := phonenumbers.UNKNOWN_REGION
	for i, code := range countryCodes {
		region := regionOf(code)
		if i > 0 && region != home {
			return phonenumbers.UNKNOWN_REGION
		}
		home = region
	}
	return home
}

// regionOf reads a code that may go on into an area's, as +1604 does. No country's code starts with another's.
func regionOf(code string) string {
	for end := range len(code) {
		callingCode, _ := strconv.Atoi(code[:end+1])
		if region := phonenumbers.GetRegionCodeForCountryCode(callingCode); region != phonenumbers.UNKNOWN_REGION {
			return region
		}
	}
	return phonenumbers.UNKNOWN_REGION
}

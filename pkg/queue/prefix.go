package queue

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/usher/usher/pkg/refusal"
	"github.com/usher/usher/pkg/typed"
)

// IsPrefix reports whether text is all letters, with any marks that their script puts on them.
func IsPrefix(text string) bool {
	return strings.IndexFunc(text, unicode.IsLetter) == 0 &&
		!strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !isVisibleMark(r) })
}

func isVisibleMark(r rune) bool {
	return unicode.IsMark(r) && !unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

func countLetters(text string) (count int) {
	for _, r := range text {
		if unicode.IsLetter(r) {
			count++
		}
	}
	return count
}

// hasTwin reports whether another service has the same prefix in another width, as A and Ａ are.
func (d *Description) hasTwin(service *Service) bool {
	return slices.ContainsFunc(d.Services, func(other Service) bool {
		return other.Type != service.Type && typed.Narrow(other.Prefix) == typed.Narrow(service.Prefix)
	})
}

// narrowPrefixes leaves twins as they were typed: made the same, they would be refused when next sent.
func (d *Description) narrowPrefixes() {
	for i := range d.Services {
		if service := &d.Services[i]; !d.hasTwin(service) {
			service.Prefix = typed.Narrow(service.Prefix)
		}
	}
}

// takePrefixes gives the next description the prefixes that its tickets are numbered under, and notes how it had them.
// Twins get one prefix, and so one run of numbers. A full-width prefix that is in use stays, since a new spelling would
// start its numbers again from 1.
func (b *Branch) takePrefixes(next *Description) {
	services, described := slices.Clone(next.Services), map[string]string{}
	for i, service := range next.Services {
		prefix, was := typed.Narrow(service.Prefix), b.offered(service.Type)
		if was != nil && typed.Narrow(was.Prefix) == prefix && !next.hasTwin(&service) {
			prefix = was.Prefix
		}
		if prefix != service.Prefix {
			services[i].Prefix, described[service.Type] = prefix, service.Prefix
		}
	}
	next.Services, b.DescribedPrefixes = services, described
}

// Described is the description as it was given, which can be given again.
func (b *Branch) Described() Description {
	d := b.Description
	d.Services = slices.Clone(d.Services)
	for i := range d.Services {
		service := &d.Services[i]
		service.Prefix = cmp.Or(b.DescribedPrefixes[service.Type], service.Prefix)
	}
	return d
}

// Carried is what a change of prefix carries over within one business day, since daily caps count by prefix.
type Carried struct {
	Day string `json:"day"`
	// Tickets is, by service type, how many more the service had at the change than its new prefix had.
	Tickets map[string]int `json:"tickets"`
}

// On is how many to add to the day's tickets of a service's prefix, to count the service's own.
func (c Carried) On(day, serviceType string) int {
	if c.Day != day {
		return 0
	}
	return c.Tickets[serviceType]
}

// The Greek and Cyrillic capitals that are drawn as Latin ones are, and those Latin ones.
const (
	lookAlikes = "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ" + "АВЕЅІЈКМНОРСТУХҮԚԜ"
	lookLike   = "ABEZHIKMNOPTYX" + "ABESIJKMHOPCTYXYQW"
)

// looks is the same for prefixes that a customer cannot tell apart.
func looks(prefix string) string {
	return strings.Map(func(r rune) rune {
		if i := slices.Index([]rune(lookAlikes), r); i >= 0 {
			return rune(lookLike[i])
		}
		return r
	}, Normalize(norm.NFKC.String(prefix)))
}

func (d *Description) prefixWarnings(i int) []refusal.Warning {
	service, field := &d.Services[i], fmt.Sprintf("services[%d].prefix", i)
	for _, other := range d.Services[:i] {
		switch {
		case typed.Narrow(other.Prefix) == typed.Narrow(service.Prefix):
			return []refusal.Warning{refusal.Warn(field,
				"setup.samePrefix", "prefix", service.Prefix, "other", other.Prefix, "service", other.Name)}
		case looks(other.Prefix) == looks(service.Prefix):
			return []refusal.Warning{refusal.Warn(field,
				"setup.likePrefix", "prefix", service.Prefix, "other", other.Prefix, "service", other.Name)}
		}
	}
	return nil
}

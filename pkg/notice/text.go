package notice

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/usher/usher/pkg/refusal"
)

// Texts are the templates of one language. One that is left empty keeps the usual wording.
type Texts struct {
	Taken     string `json:"taken,omitempty" maxLength:"300" doc:"On subscribing. Texts may hold {branch}, {service}, {ticketNo}, {place}, {ahead}, {estimate}, {window}, {windowName}, {rejoin}, {time} and {date}."`
	Place     string `json:"place,omitempty" maxLength:"300" doc:"On moving up the line."`
	Called    string `json:"called,omitempty" maxLength:"300" doc:"On being called to {window}."`
	Missed    string `json:"missed,omitempty" maxLength:"300" doc:"On missing a call; {rejoin} says how to get back in."`
	Cancelled string `json:"cancelled,omitempty" maxLength:"300" doc:"When staff cancel the ticket."`
}

// Facts are what a notice says. Times are in the branch's zone, HH:MM and YYYY-MM-DD.
type Facts struct {
	Kind       Kind   `json:"kind"`
	Branch     string `json:"branch"`
	Service    string `json:"service"`
	TicketID   int64  `json:"ticketId"`
	TicketNo   string `json:"ticketNo"`
	Place      int    `json:"place,omitempty"`
	Estimate   string `json:"estimate,omitempty"`
	Window     string `json:"window,omitempty"`
	WindowName string `json:"windowName,omitempty"`
	Time       string `json:"time"`
	Date       string `json:"date"`
	// MayRejoin and HeldUntil are for a miss.
	MayRejoin bool   `json:"mayRejoin,omitempty"`
	HeldUntil string `json:"heldUntil,omitempty"`
}

type wording struct {
	// hints fit the 20 characters of a WeChat thing, and Chinese statuses the 5 of a phrase.
	texts, hints, statuses                   Texts
	noEstimate, rejoin, held, over, overHint string
	// calledByName is the text of a call to a window that has a name.
	calledByName string
}

var english = wording{
	texts: Texts{
		Taken:     "{branch}: your number is {ticketNo} for {service}, with {ahead} ahead of you. Expected wait: {estimate}.",
		Place:     "{branch}: {ticketNo} has {ahead} ahead. Expected wait: {estimate}.",
		Called:    "{branch}: {ticketNo}, please go to window {window}.",
		Missed:    "{branch}: {ticketNo} was called and missed. {rejoin}",
		Cancelled: "{branch}: {ticketNo} was cancelled by our staff. Please ask us, or take a new number.",
	},
	hints:        Texts{"{ahead} ahead of you", "{ahead} ahead of you", "Go to window {window}", "Check in to rejoin", "Cancelled by staff"},
	statuses:     Texts{"Waiting", "Waiting", "Called", "Missed", "Cancelled"},
	noEstimate:   "not known yet",
	rejoin:       "To rejoin, open your ticket, scan it at the kiosk or ask our staff.",
	held:         "Come back by %s to stay ahead of newcomers. ",
	calledByName: "{branch}: {ticketNo}, please go to window {window} ({windowName}).",
	over:         "Please take a new number.",
	overHint:     "Take a new number",
}

var chinese = wording{
	texts: Texts{
		Taken:     "{branch}：您已取号 {ticketNo}（{service}），前面还有 {ahead} 位，预计等待：{estimate}。",
		Place:     "{branch}：{ticketNo} 前面还有 {ahead} 位，预计等待：{estimate}。",
		Called:    "{branch}：请 {ticketNo} 到 {window} 号窗口办理。",
		Missed:    "{branch}：{ticketNo} 已过号。{rejoin}",
		Cancelled: "{branch}：{ticketNo} 已被工作人员取消，请咨询工作人员或重新取号。",
	},
	hints:        Texts{"前面还有 {ahead} 位", "前面还有 {ahead} 位", "请到 {window} 号窗口办理", "已过号，请签到重新排队", "已被工作人员取消"},
	statuses:     Texts{"取号成功", "排队中", "已叫号", "已过号", "已取消"},
	noEstimate:   "暂无法估计",
	rejoin:       "如需重新排队，请打开您的号票、在取号机扫码或联系工作人员。",
	held:         "%s 前回来可排在后来者之前。",
	calledByName: "{branch}：请 {ticketNo} 到 {window} 号窗口（{windowName}）办理。",
	over:         "请重新取号。",
	overHint:     "已过号，请重新取号",
}

var placeholderForm = regexp.MustCompile(`\{[^{}]*\}`)

// Language is zh for any Chinese language tag, else en.
func Language(tag string) string {
	if base, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(tag)), "_", "-"), "-"); base == "zh" {
		return "zh"
	}
	return "en"
}

func (t Texts) of(kind Kind) string {
	return map[Kind]string{Taken: t.Taken, Place: t.Place, Called: t.Called, Missed: t.Missed, Cancelled: t.Cancelled}[kind]
}

func (w *wording) howToRejoin(f Facts) string {
	switch {
	case f.Kind != Missed:
		return ""
	case !f.MayRejoin:
		return w.over
	case f.HeldUntil == "":
		return w.rejoin
	}
	return fmt.Sprintf(w.held, f.HeldUntil) + w.rejoin
}

func (w *wording) text(f Facts) string {
	if f.Kind == Called && f.WindowName != "" {
		return w.calledByName
	}
	return w.texts.of(f.Kind)
}

func (w *wording) values(f Facts) map[string]string {
	values := map[string]string{
		"{branch}": f.Branch, "{service}": f.Service, "{ticketNo}": f.TicketNo, "{ticketId}": strconv.FormatInt(f.TicketID, 10),
		"{place}": strconv.Itoa(f.Place), "{ahead}": strconv.Itoa(max(f.Place-1, 0)), "{estimate}": cmp.Or(f.Estimate, w.noEstimate),
		"{window}": f.Window, "{windowName}": f.WindowName, "{time}": f.Time, "{date}": f.Date, "{rejoin}": w.howToRejoin(f), "{status}": w.statuses.of(f.Kind),
	}
	values["{hint}"] = fill(w.hints.of(f.Kind), values)
	if f.Kind == Missed && !f.MayRejoin {
		values["{hint}"] = w.overHint
	}
	return values
}

// fill makes one pass, so that a name which looks like a placeholder stays as it is.
func fill(template string, values map[string]string) string {
	return placeholderForm.ReplaceAllStringFunc(template, func(name string) string { return values[name] })
}

func (s *Settings) wording(language string) (usual *wording, own Texts) {
	if Language(language) == "zh" {
		return &chinese, s.Chinese
	}
	return &english, s.English
}

// Text words a notice.
func (s *Settings) Text(f Facts, language string) string {
	usual, own := s.wording(language)
	return strings.TrimSpace(fill(cmp.Or(strings.TrimSpace(own.of(f.Kind)), usual.text(f)), usual.values(f)))
}

// Hint is a notice in a few words.
func (s *Settings) Hint(f Facts, language string) string {
	usual, _ := s.wording(language)
	return usual.values(f)["{hint}"]
}

// Keywords fills the WeChat template's keywords and its page.
func (s *Settings) Keywords(f Facts, language string) (keywords map[string]string, page string) {
	usual, _ := s.wording(language)
	values := usual.values(f)
	keywords = map[string]string{}
	for keyword, text := range s.WeChat.Fields {
		keywords[keyword] = fill(text, values)
		if KeywordType(keyword) == "phrase" { // WeChat takes only Chinese there.
			keywords[keyword] = fill(text, chinese.values(f))
		}
	}
	for name, value := range values {
		values[name] = url.QueryEscape(value)
	}
	return keywords, fill(s.WeChat.PagePath, values)
}

func (t Texts) check(field string) error {
	for _, kind := range []Kind{Taken, Place, Called, Missed, Cancelled} {
		if err := checkPlaceholders(field+"."+string(kind), t.of(kind)); err != nil {
			return err
		}
	}
	return nil
}

func checkPlaceholders(field, template string) error {
	for _, name := range placeholderForm.FindAllString(template, -1) {
		known := english.values(Facts{})
		if _, ok := known[name]; !ok {
			return refusal.Invalid(field, "%s is not a placeholder; they are %s", "%s 不是占位符，可用的有：%s",
				name, strings.Join(slices.Sorted(maps.Keys(known)), " "))
		}
	}
	if strings.ContainsAny(placeholderForm.ReplaceAllString(template, ""), "{}") {
		return refusal.Invalid(field, "has a brace that belongs to no placeholder; write them like {ticketNo}", "含有多余的花括号，占位符应形如 {ticketNo}")
	}
	return nil
}

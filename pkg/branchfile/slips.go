package branchfile

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// lineKey matches a line as far as the value of its setting.
const lineKey = `^\s*(- +)?\w+: +`

// slips are what typing and pasting leave in a line, and the parser's own message does not name.
var slips = []struct {
	form   *regexp.Regexp
	advice string
}{
	{regexp.MustCompile(`^ *[\t\x{a0}\x{3000}]\s*\S`), "is indented with a tab or a special space; YAML needs plain spaces"},
	{regexp.MustCompile(`^[^#"']*[:-][\x{a0}\x{3000}]`), "has a special space where YAML needs a plain one"},
	{regexp.MustCompile("^\\s*```"), "is a Markdown fence; remove it"},
	{regexp.MustCompile(`^[^#]*?(^|\s)//`), "has a // comment; JSON has none, and YAML's start with #"},
	{regexp.MustCompile(`(^\s*(- +)?|^[^#]*[{,] *)"?\w+"? *：`), "has a Chinese colon (：) after a name; write a plain colon and a space"},
	{regexp.MustCompile(`^\s*(- +)?[A-Za-z]\w*:[^\s/]`), "needs a space after the colon"},
	{regexp.MustCompile(`^[^#]*(\{.*，\s*"?\w+"?:|["\]}]，)`), "has a Chinese comma (，) between values; write a plain one"},
	{regexp.MustCompile(lineKey + `[^\s"'\[{|>&#][^#]*:(\s|$)`), `has a colon inside a text; put the text in quotes, as in name: "Room 1: Cash"`},
	{regexp.MustCompile(`^[^#]*[{,] *\w+: +[^\s"'\[{#][^,{}\[\]#]*: `), "has a colon inside a text, or lacks a comma; put such a text in quotes"},
	{regexp.MustCompile(`^[^#]*\{[^}#"']* #.*\}`), "has a # inside a text, which starts a comment; put the text in quotes"},
	{regexp.MustCompile(lineKey + "([@`%]|\\*.*[* ]|- |>[^-+\\s]|[\\[{][^\\[{#]*[\\]}] *[^\\s#,\\]}])"), "has a text that starts with a mark of YAML's own; put the text in quotes"},
}

var lineInMessage = regexp.MustCompile(`line (\d+)`)

// syntaxError adds the slip that is nearest to where the parser gave up.
func syntaxError(text []byte, err error) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	var stoppedAt, nearest int
	_, _ = fmt.Sscanf(lineInMessage.FindString(message), "line %d", &stoppedAt)
	distance := func(line int) int { return max(line-stoppedAt, stoppedAt-line) }
	advice := ""
	for i, line := range strings.Split(string(text), "\n") {
		for _, slip := range slips {
			if (advice == "" || distance(i+1) < distance(nearest)) && slip.form.MatchString(line) {
				nearest, advice = i+1, slip.advice
			}
		}
	}
	if advice == "" {
		return errors.New(message)
	}
	return fmt.Errorf("%s (line %d %s)", message, nearest, advice)
}

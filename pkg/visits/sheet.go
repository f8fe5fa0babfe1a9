package visits

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"
)

type column int

const (
	colDay column = iota
	colArrive
	colPriority
	colOutcome
	colWait
	colService
	colWindow
)

var columnNames = [...]string{"day", "arrive_s", "priority", "outcome", "wait_s", "service_s", "window"}

// maxTitleLines bounds the titles and export details above the header.
const maxTitleLines = 50

const separators = ",;\t|"

// A sheet is the table inside a file: what follows its header.
type sheet struct {
	body       string
	separator  rune
	headerLine int
	header     []string
}

// A row is one line's cells, in the order of columnNames.
type row struct {
	line  int
	cells [len(columnNames)]string
}

func openSheet(raw []byte) (*sheet, error) {
	text, err := decode(raw)
	if err != nil {
		return nil, err
	}
	best, bestMissing := &sheet{}, columnNames[:]
	for line := 1; line <= maxTitleLines && text != "" && len(bestMissing) > 0; line++ {
		var head string
		head, text, _ = strings.Cut(text, "\n")
		for _, sep := range separators {
			s := &sheet{body: text, separator: sep, headerLine: line, header: headerNames(head, sep)}
			if missing := s.missing(); len(missing) < len(bestMissing) {
				best, bestMissing = s, missing
			}
		}
	}
	switch len(bestMissing) {
	case 0:
		return best, best.checkRepeats()
	case len(columnNames):
		return nil, fmt.Errorf("no header in the first %d lines: want the columns %s", maxTitleLines, strings.Join(bestMissing, ", "))
	default:
		return nil, fmt.Errorf("line %d: the header lacks %s", best.headerLine, strings.Join(bestMissing, ", "))
	}
}

// decode gives UTF-8 text with plain line ends, from UTF-8 or marked UTF-16.
func decode(raw []byte) (string, error) {
	if bytes.HasPrefix(raw, []byte("PK\x03\x04")) {
		return "", errors.New("the file is a workbook or an archive: save it as CSV")
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return "", fmt.Errorf("the file is neither UTF-8 nor UTF-16: %w", err)
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return "", errors.New("the file is empty")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), nil
}

func headerNames(line string, separator rune) []string {
	cells, _ := newReader(line, separator).Read() // What is not CSV is not the header.
	for i, cell := range cells {
		cells[i] = strings.Join(strings.FieldsFunc(clean(cell), func(r rune) bool {
			return strings.ContainsRune(" _-()", r)
		}), "_")
	}
	return cells
}

func newReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma = separator
	r.FieldsPerRecord = -1
	r.TrimLeadingSpace = separator != '\t' // Trimming would swallow empty tab-separated cells.
	return r
}

func clean(cell string) string {
	return strings.ToLower(strings.TrimSpace(width.Fold.String(cell)))
}

func (s *sheet) missing() []string {
	return slices.DeleteFunc(slices.Clone(columnNames[:]), func(name string) bool {
		return slices.Contains(s.header, name)
	})
}

func (s *sheet) checkRepeats() error {
	for i, name := range s.header {
		if slices.Contains(columnNames[:], name) && slices.Index(s.header, name) != i {
			return fmt.Errorf("line %d: the header has %s twice", s.headerLine, name)
		}
	}
	return nil
}

// rows yields each row that holds anything, and stops after an error.
func (s *sheet) rows() iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		reader := newReader(s.body, s.separator)
		for {
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			if bad, ok := errors.AsType[*csv.ParseError](err); ok {
				yield(row{}, fmt.Errorf("line %d: %w", s.headerLine+bad.StartLine, bad.Err))
				return
			}
			if blank(cells) {
				continue
			}
			line, _ := reader.FieldPos(0)
			if r, err := s.row(s.headerLine+line, cells); !yield(r, err) || err != nil {
				return
			}
		}
	}
}

func (s *sheet) row(line int, cells []string) (row, error) {
	r := row{line: line}
	if len(cells) > len(s.header) && !blank(cells[len(s.header):]) {
		return r, fmt.Errorf("line %d: %d cells under a header of %d: is there a %q inside a value?",
			line, len(cells), len(s.header), s.separator)
	}
	for c, name := range columnNames {
		if i := slices.Index(s.header, name); i < len(cells) {
			r.cells[c] = clean(cells[i])
		}
	}
	return r, nil
}

func blank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

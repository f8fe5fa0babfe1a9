package backup_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/usher/usher/pkg/backup"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/table/bolt"
)

// A harm damages a copy of a file at a random place, and says how.
type harm func(random *rand.Rand, file []byte) (harmed []byte, how string)

// usedPages counts up to the last page that holds anything.
func usedPages(file []byte) int { return len(bytes.TrimRight(file, "\x00"))/pageBytes + 1 }

func flipAt(random *rand.Rand, file []byte, at int) ([]byte, string) {
	bit := random.IntN(8)
	file[at] ^= 1 << bit
	return file, fmt.Sprintf("bit %d of byte %d of page %d", bit, at%pageBytes, at/pageBytes)
}

var harms = map[string]harm{
	"a flipped bit": func(random *rand.Rand, file []byte) ([]byte, string) {
		return flipAt(random, file, random.IntN((usedPages(file)-1)*pageBytes))
	},
	"a flipped bit in a page's head": func(random *rand.Rand, file []byte) ([]byte, string) {
		return flipAt(random, file, random.IntN(usedPages(file)-1)*pageBytes+random.IntN(96))
	},
	"a zeroed page": func(random *rand.Rand, file []byte) ([]byte, string) {
		page := random.IntN(usedPages(file) - 1)
		clear(file[page*pageBytes:][:pageBytes])
		return file, fmt.Sprint("page ", page)
	},
	"noise": func(random *rand.Rand, file []byte) ([]byte, string) {
		at := random.IntN((usedPages(file)-1)*pageBytes - 64)
		for i := range 64 {
			file[at+i] = byte(random.Uint32())
		}
		return file, fmt.Sprint("from byte ", at)
	},
	"a cut": func(random *rand.Rand, file []byte) ([]byte, string) {
		at := random.IntN((usedPages(file) - 1) * pageBytes)
		return file[:at], fmt.Sprint("at byte ", at)
	},
}

const (
	triesPerHarm = 60
	// hallsPerHarm are the tries that were reported, and on which a hall is then run.
	hallsPerHarm = 5
)

func TestDamageAnywhereChangesNothingOrIsReported(t *testing.T) {
	t.Parallel()
	s := newSample(t)
	sound, items := inspect(t, folderWith(t, s.file))
	if len(sound.Damage()) > 0 || sound.Unverified > 0 {
		t.Fatalf("before any harm: %+v", sound)
	}
	for name, harm := range harms {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			random, reported, dir := rand.New(rand.NewPCG(12, uint64(len(name)))), 0, t.TempDir()
			for range triesPerHarm {
				file, how := harm(random, slices.Clone(s.file[:min(len(s.file), (usedPages(s.file)+1)*pageBytes)]))
				must(t, os.WriteFile(filepath.Join(dir, bolt.FileName), file, 0o600))
				report, read := inspect(t, dir)
				if len(report.Found) == 0 {
					if read != items {
						t.Fatalf("%s changed the items in silence", how)
					}
					wantUsable(t, dir, how)
				} else if reported++; reported <= hallsPerHarm {
					t.Run(how, func(t *testing.T) { s.wantAWayOn(t, file, report, read == items) })
				}
			}
			if reported == 0 {
				t.Error("no try hit anything")
			}
		})
	}
}

// wantUsable has bbolt itself open and write a file that was found sound.
func wantUsable(t *testing.T, dir, how string) {
	opened, err := bolt.Open(dir, bolt.Options{NoSync: true, Log: quiet})
	if err == nil {
		err = errors.Join(opened.Commit(t.Context(), []table.Write{{Item: table.Item{Key: table.Key{PK: "p", SK: "s"}}}}), opened.Close())
	}
	if err != nil {
		t.Fatalf("after %s: %v", how, err)
	}
}

// wantAWayOn runs a hall on a damaged file, after a repair if it will not start.
func (s *sample) wantAWayOn(t *testing.T, file []byte, report bolt.Report, allRead bool) {
	dir := folderWith(t, file)
	if report.Lost {
		_, err := backup.OpenTable(t.Context(), dir, bolt.Options{NoSync: true}, opening)
		if !errors.Is(err, table.ErrDamaged) || !bytes.Equal(contents(t, dir), file) {
			t.Fatalf("opening gave %v, or changed the file", err)
		}
		if _, err := backup.Repair(t.Context(), dir, opening()); err != nil {
			if !strings.Contains(err.Error(), "only a backup") || names(t, dir) != bolt.FileName {
				t.Fatalf("repairing gave %v, and left %s", err, names(t, dir))
			}
			return
		}
		for _, left := range first(inspect(t, dir)).Damage() {
			if !strings.Contains(left, "usher apply") {
				t.Fatalf("after the repair: %s", left)
			}
		}
	}
	h := hallOn(t, dir)
	b := s.branch(h)
	if !report.Lost {
		wantDamageShown(h)
	}
	if report.Lost || !allRead {
		b.Describe(nil).OK()
	} else if got := s.ask(h); got != s.answers {
		t.Fatalf("with every item read, the answers are\n%s, not\n%s", got, s.answers)
	}
	b.Take("GENERAL").OK()
	line := strings.Fields(b.Line("GENERAL"))
	if len(slices.Compact(slices.Sorted(slices.Values(line)))) != len(line) {
		t.Fatalf("the line is %v", line)
	}
	b.Window(2, "call-next").OK().Has(M{"ticketNo": line[0]})
	b.Board()
}

func first[A, B any](a A, _ B) A { return a }

// An open table reads through bbolt's memory map, and not through the survey.
func TestDamageUnderAnOpenTableGivesTheSameItemsOrIsReported(t *testing.T) {
	t.Parallel()
	s := newSample(t)
	for name, harm := range harms {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(13, uint64(len(name))))
			for range triesPerHarm / 2 {
				dir := folderWith(t, s.file)
				opened := openTable(t, dir, quiet)
				var items []table.Item
				must(t, opened.Each(t.Context(), func(item table.Item) error {
					items = append(items, item)
					return nil
				}))
				file, how := harm(random, slices.Clone(s.file))
				if leadsToItself(file) {
					file = s.file
				}
				overwrite(t, dir, file)
				must(t, os.Truncate(filepath.Join(dir, bolt.FileName), int64(len(file))))
				for _, want := range items {
					got, err := opened.Get(t.Context(), want.Key)
					if err == nil && bytes.Equal(got.Data, want.Data) && got.Version == want.Version {
						continue
					}
					if len(opened.Damage()) == 0 {
						// Only the hourly check can see that a page has lost its last items, or is an older copy.
						must(t, opened.Check(t.Context()))
					}
					if len(opened.Damage()) == 0 {
						t.Fatalf("after %s, %v gave %s, %v in silence", how, want.Key, got.Data, err)
					}
					break
				}
				if err := backup.Write(t.Context(), io.Discard, opened, opening()); err != nil && !errors.Is(err, table.ErrDamaged) {
					t.Fatalf("after %s, a backup gave %v", how, err)
				}
				_ = opened.Close()
			}
		})
	}
}

// leadsToItself reports whether a branch page is its own child. bbolt would follow that until its stack ran out.
// A start refuses such a file, but nothing can stop it once the file is open.
func leadsToItself(file []byte) bool {
	for page := range slices.Chunk(file, pageBytes) {
		for at := 24; len(page) == pageBytes && page[8] == 1 && at < min(pageBytes, 16+16*int(page[10])); at += 16 {
			if bytes.Equal(page[at:at+8], page[:8]) {
				return true
			}
		}
	}
	return false
}

// Without checksums a changed name or time cannot be seen, but nothing may panic, and a repair must settle what is seen.
func TestDamageToAFileWithoutChecksumsNeverPanics(t *testing.T) {
	t.Parallel()
	sound := releaseOneFile(t)
	for name, harm := range harms {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(14, uint64(len(name))))
			for range triesPerHarm / 3 {
				file, how := harm(random, slices.Clone(sound))
				dir := folderWith(t, file)
				report, _ := inspect(t, dir)
				opened, err := backup.OpenTable(t.Context(), dir, bolt.Options{NoSync: true, Log: quiet}, opening)
				if report.Lost != errors.Is(err, table.ErrDamaged) || !report.Lost && err != nil {
					t.Fatalf("after %s, opening gave %v, and the report is %+v", how, err, report)
				}
				if err != nil {
					continue
				}
				if shown := opened.Damage(); (len(shown) > 0) != (len(report.Found) > 0) {
					t.Fatalf("after %s, the table shows %v, and the report %v", how, shown, report.Found)
				}
				if err := errors.Join(backup.Write(t.Context(), io.Discard, opened, opening()), opened.Close()); err != nil {
					t.Fatalf("after %s and mending: %v", how, err)
				}
			}
		})
	}
}

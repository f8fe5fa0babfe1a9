package backup_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/usher/usher/pkg/backup"
	"github.com/usher/usher/pkg/halltest"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
	"github.com/usher/usher/pkg/table/bolt"
)

// keys finds the key of one item of each kind that a branch cannot work without. Those of a ticket are A004's, the next to be called.
func (s *sample) keys(t *testing.T) map[store.Kind]table.Key {
	opened := openTable(t, folderWith(t, s.file), quiet)
	tx := store.New(opened).Begin(t.Context(), opening().UnixMilli())
	keys := map[store.Kind]table.Key{
		store.KindTicket: store.TicketKey(s.ids[3]), store.KindBranch: store.BranchKey(s.branchID), store.KindSpare: store.SpareKey(s.branchID),
		store.KindState: store.StateKey(s.branchID), store.KindWindow: store.WindowKey(s.branchID, 1), store.KindBranchName: store.BranchNameKey(s.branchID),
		store.KindCounter: store.Issued{BranchID: s.branchID, Day: "2030-03-04", Prefix: "A"}.Counter(0).Key,
	}
	// The task is the timeout of A003's call.
	for _, id := range s.ids[2:4] {
		ticket, err := tx.Ticket(id)
		must(t, err)
		for _, item := range store.Implied(ticket, 0) {
			if kind := store.KindOf(item.Key); kind != store.KindOther && (kind == store.KindTask) == (ticket.Status == queue.Calling) {
				keys[kind] = item.Key
			}
		}
	}
	return keys
}

func TestOneBadItemNeverTakesABranchDown(t *testing.T) {
	t.Parallel()
	s := newSample(t)
	keys := s.keys(t)
	if len(keys) != 11 {
		t.Fatalf("the kinds are %v", keys)
	}
	for kind, key := range keys {
		for _, when := range []string{"stopped", "running"} {
			t.Run(fmt.Sprint(kind, " ", when), func(t *testing.T) {
				t.Parallel()
				file := s.file
				if when == "stopped" {
					file = scribble(t, file, key)
				}
				dir := folderWith(t, file)
				h := hallOn(t, dir)
				if when == "running" {
					h.Do(http.MethodGet, "/healthz", nil).OK()
					overwrite(t, dir, scribble(t, contents(t, dir), key))
				}
				b, line := s.branch(h), strings.Fields("A004 A005 A006 A007 A008 A009 A010 A011 A012 A013")
				if kind == store.KindTicket {
					line = line[1:]
				}
				b.Board().Has(M{"windows.0.ticketNo": "A003"})
				b.Take("GENERAL").OK().Has(M{"ticketNo": "A013"})
				b.Window(2, "call-next").OK().Has(M{"ticketNo": line[0]})
				b.Window(2, "finish").OK()
				b.LineIs("GENERAL", strings.Join(line[1:], " "))
				b.Get("/branches").OK().Has(M{"items.0.name": "Riverside"})
				b.Describe(nil).OK()
				h.Advance(10 * time.Minute)
				b.Ticket(s.ids[2]).Has(M{"status": "MISSED"})

				wantDamageShown(h)
				if n := strings.Count(h.Log(), "beyond recovery"); n != 1 {
					t.Errorf("the damage was logged %d times", n)
				}
			})
		}
	}
}

func TestAFlippedBitInANumberIsCorrectedAndStaysOnRecordUntilARepair(t *testing.T) {
	t.Parallel()
	s := newSample(t)
	dir := folderWith(t, spoil(t, s.file, `{"ticketNo":"A007"`, func(found []byte) { found[16] ^= 1 }))
	for _, run := range []string{"first start", "second start", "after a repair"} {
		if run == "after a repair" {
			repaired, err := backup.Repair(t.Context(), dir, opening())
			if err != nil || len(repaired.Damage) != 1 || names(t, dir) != repaired.Replaced+" "+bolt.FileName {
				t.Fatal(repaired, err, names(t, dir))
			}
		}
		t.Run(run, func(t *testing.T) {
			h := hallOn(t, dir)
			if got := s.ask(h); got != s.answers {
				t.Fatalf("the answers are\n%s, not\n%s", got, s.answers)
			}
			s.branch(h).Board().Has(M{"services.0.next.3": "A007"})
			if run == "after a repair" {
				h.Do(http.MethodGet, "/healthz", nil).OK()
			} else {
				wantDamageShown(h)
			}
		})
	}
}

func TestAFileWithoutChecksumsIsSoundAndItsLinesAreStillChecked(t *testing.T) {
	t.Parallel()
	file := releaseOneFile(t)
	report, items := inspect(t, folderWith(t, file))
	if len(report.Damage()) > 0 || report.Items == 0 || report.Unverified != report.Items {
		t.Fatalf("%+v", report)
	}
	_, entry, _ := strings.Cut(items[strings.Index(items, "#LINE#"):], `{"ticketNo":`)
	entry = `{"ticketNo":` + entry[:len(`"A001"`)]
	dir := folderWith(t, spoil(t, file, entry, func(found []byte) { found[16] ^= 1 }))
	if report, _ := inspect(t, dir); len(report.Found) != 1 || !strings.Contains(report.Found[0], "and its line entry disagree") {
		t.Fatalf("%+v", report)
	}
	must(t, openTable(t, dir, quiet).Close())
	if report, items := inspect(t, dir); len(report.Found) != 0 || len(report.Earlier) != 1 || !strings.Contains(items, entry) {
		t.Fatalf("after a start: %+v", report)
	}
}

func TestABackupChecksAsItReads(t *testing.T) {
	t.Parallel()
	s := newSample(t)
	dir := folderWith(t, s.file)
	opened := openTable(t, dir, quiet)
	overwrite(t, dir, scribble(t, s.file, store.TicketKey(s.ids[5])))
	var saved bytes.Buffer
	if err := backup.Write(t.Context(), &saved, opened, opening()); !errors.Is(err, table.ErrDamaged) {
		t.Fatalf("the backup gave %v", err)
	}
	if _, err := backup.Check(&saved); !errors.Is(err, backup.ErrUnfit) {
		t.Fatalf("what it had written passes for a backup: %v", err)
	}
}

func TestADamagedKeyUnderARunningHallHasItsFileRebuilt(t *testing.T) {
	t.Parallel()
	s := newSample(t)
	m := startOn(t, folderWith(t, s.file), nil)
	key := store.TicketKey(s.ids[3])
	overwrite(t, m.data, spoil(t, contents(t, m.data), key.PK+"\x00"+key.SK+"\xfc", func(found []byte) { found[0] ^= 0x20 }))
	m.Get("/tickets/%d", s.ids[3])
	m.await()
	halltest.Branch{Caller: m.Caller, ID: s.branchID}.Window(2, "call-next").OK().Has(M{"ticketNo": "A004"})
	m.Do(http.MethodGet, "/healthz", nil).Refused(503, "DATA_DAMAGED")
}

func TestARepairFindsTheLeavesOfALostRootButNoKeys(t *testing.T) {
	t.Parallel()
	s := newSample(t)
	file := bytes.Clone(s.file)
	clear(file[:2*pageBytes])
	dir := folderWith(t, file)
	_, err := backup.Repair(t.Context(), dir, opening())
	must(t, err)
	if _, items := inspect(t, dir); strings.Contains(items, "KEY#") {
		t.Error("a key came back")
	}
	s.branch(hallOn(t, dir)).LineIs("GENERAL", "A004 A005 A006 A007 A008 A009 A010 A011 A012")
}

func TestTheNextRestoreClearsUpAfterAKilledOne(t *testing.T) {
	t.Parallel()
	s := newSample(t)
	dir := folderWith(t, s.file)
	must(t, os.MkdirAll(filepath.Join(dir, "restoring-123"), 0o700))
	must(t, os.Link(filepath.Join(dir, bolt.FileName), filepath.Join(dir, "replaced-20300304-010000-123.db")))
	must(t, os.WriteFile(filepath.Join(dir, "replaced-20300101-010000-1.db"), s.file, 0o600))
	if _, err := backup.Stage(t.Context(), io.MultiReader(), dir); !errors.Is(err, backup.ErrUnfit) {
		t.Fatal(err)
	}
	if got := names(t, dir); got != "replaced-20300101-010000-1.db usher.db" {
		t.Fatalf("the folder holds %s", got)
	}
}

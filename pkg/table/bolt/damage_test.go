package bolt

import (
	"bytes"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.etcd.io/bbolt"

	"github.com/usher/usher/pkg/table"
)

func openQuietly(t *testing.T, dir string) *Table {
	t.Helper()
	tbl, err := Open(dir, Options{NoSync: true, Log: slog.New(slog.DiscardHandler)})
	must(t, err)
	t.Cleanup(func() { _ = tbl.Close() })
	return tbl
}

func TestEveryFlippedBitOfAnItemIsCaughtAndCorrected(t *testing.T) {
	item := table.Item{Key: table.Key{PK: "B#1#LINE#GENERAL", SK: "7"}, Version: 3, ExpiresAt: 99, Data: []byte(`{"ticketNo":"A043"}`)}
	key := itemKey(item.Key)
	whole := slices.Concat(key, encode(item))
	for bit := range len(whole) * 8 {
		flipped := slices.Clone(whole)
		flipped[bit/8] ^= 1 << (bit % 8)
		e := element{key: flipped[:len(key)], value: flipped[len(key):]}
		if _, err := decode(e.key, e.value); !errors.Is(err, table.ErrDamaged) {
			t.Fatalf("bit %d gave %v", bit, err)
		}
		if right, ok := correct(e); !ok || !bytes.Equal(slices.Concat(itemKey(right.Key), encode(right.Item)), whole) {
			t.Fatalf("bit %d was corrected to %+v, %v", bit, right, ok)
		}
	}
	disguised := encode(item)
	disguised[0] = plainMark
	if _, err := decode(key, disguised); !errors.Is(err, table.ErrDamaged) {
		t.Errorf("an item passed for one without a checksum: %v", err)
	}
}

func TestAFileOfFormatOneIsStampedByItsFirstWrite(t *testing.T) {
	tbl := open(t, t.TempDir())
	must(t, tbl.db.Update(func(tx *bbolt.Tx) error {
		return errors.Join(tx.Bucket(metaBucket).Put(formatKey, []byte("1")), tx.Bucket(metaBucket).Delete(formatChecksumKey))
	}))
	wantTake(t, tbl, 1)
	must(t, tbl.db.View(func(tx *bbolt.Tx) error {
		// Release 1 refuses a number above 1, and asks for an upgrade.
		if format, err := strconv.Atoi(string(tx.Bucket(metaBucket).Get(formatKey))); err != nil || format <= 1 {
			t.Errorf("the format is %d, %v", format, err)
		}
		return nil
	}))
	if later := []byte("3"); !errors.Is(checkFormat(later, appendChecksum(later, nil)), table.ErrNewerFormat) {
		t.Error("a later format was not taken for one")
	}
}

func TestOnlyAMissingOrUnusedFileStartsANewTable(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, FileName)
	must(t, os.WriteFile(filepath.Join(dir, draftPrefix+"KILLED"), []byte("half a file"), 0o600))
	must(t, open(t, dir).Close())
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("after a crash in the first start, the folder holds %v", entries)
	}
	must(t, os.Truncate(path, 0))
	if _, err := Open(dir, Options{}); !errors.Is(err, table.ErrDamaged) {
		t.Errorf("an empty file gave %v", err)
	}
	// Release 1 made the file and its buckets in two steps.
	unused, err := bbolt.Open(path, 0o600, nil)
	must(t, err)
	must(t, unused.Close())
	wantTake(t, open(t, dir), 1)
}

func TestADamagedIndexOrCountMisleadsNobody(t *testing.T) {
	kept := table.Item{Key: ticket(1).Item.Key, ExpiresAt: 500}
	for name, spoil := range map[string]func(buckets) error{
		"index": func(b buckets) error { return b.moveExpiry(kept, table.Item{Key: kept.Key, ExpiresAt: 50}) },
		"count": func(b buckets) error {
			count := encodeCount(countKey("tickets"), 1)
			count[numberBytes-1] = 3
			return b.items.Put(countKey("tickets"), count)
		},
	} {
		tbl := openQuietly(t, t.TempDir())
		must(t, tbl.Commit(t.Context(), []table.Write{{Item: kept}}))
		must(t, tbl.db.Update(func(tx *bbolt.Tx) error { return spoil(bucketsOf(tx)) }))
		for _, step := range []struct{ now, left int }{{100, 1}, {500, 0}} {
			_, err := tbl.Purge(t.Context(), int64(step.now))
			must(t, err)
			wantTickets(t, tbl, step.left)
		}
		if damage := tbl.Damage(); len(damage) != 1 || !strings.Contains(damage[0], name) {
			t.Errorf("%s: %v", name, damage)
		}
	}
}

func TestAnOlderCopyOfAnItemIsNoticed(t *testing.T) {
	dir := t.TempDir()
	tbl, item := open(t, dir), ticket(1).Item
	older := encode(item)
	item.Version++
	must(t, tbl.Commit(t.Context(), []table.Write{{Item: item}}))
	must(t, tbl.db.Update(func(tx *bbolt.Tx) error { return tx.Bucket(itemsBucket).Put(itemKey(item.Key), older) }))
	must(t, tbl.Close())
	if _, err := Open(dir, Options{}); err == nil || !strings.Contains(err.Error(), "older copies") {
		t.Errorf("open: %v", err)
	}
}

func TestAFileCutWhileOpenFailsEveryCallAndHangsNone(t *testing.T) {
	dir := t.TempDir()
	tbl := openQuietly(t, dir)
	wantTake(t, tbl, 1)
	if err := os.Truncate(filepath.Join(dir, FileName), 0); err != nil {
		t.Skip("this system does not let a mapped file be cut")
	}
	_, getErr := tbl.Get(t.Context(), counterKey)
	_, countErr := tbl.Count(t.Context(), table.Range{PK: "tickets"})
	for _, err := range []error{getErr, countErr, tbl.Commit(t.Context(), []table.Write{ticket(2)}), tbl.Close()} {
		if !errors.Is(err, table.ErrDamaged) {
			t.Errorf("got %v; want ErrDamaged", err)
		}
	}
	if len(tbl.Damage()) != 1 {
		t.Errorf("the damage is %v", tbl.Damage())
	}
}

func TestADamagedKeyShowsNoData(t *testing.T) {
	for _, key := range []string{`+8613800138000`, "13800138000\"}T#1\x00TICKET", "T#1\x00TICKET\xfc13800138000"} {
		if described := describeKey([]byte(key)); strings.Contains(described, "13800138000") {
			t.Errorf("a log would hold %s", described)
		}
	}
}

func TestADamagedFirstKeyOfAPageIsNotMendedInPlace(t *testing.T) {
	dir := t.TempDir()
	tbl := open(t, dir)
	var writes []table.Write
	for n := range int64(table.MaxWrites) {
		writes = append(writes, ticket(n*2))
		writes[n].Item.Data = bytes.Repeat([]byte("1"), tbl.db.Info().PageSize/10)
	}
	must(t, errors.Join(tbl.Commit(t.Context(), writes), tbl.Close()))
	path := filepath.Join(dir, FileName)
	file, err := os.ReadFile(path)
	must(t, err)
	for raw := range slices.Chunk(file, os.Getpagesize()) {
		// An even number becomes the next odd one, which leaves the keys in order.
		if p, ok := parsePage(raw); ok && p.leaf && len(p.elements) > 0 && parseKey(p.elements[0].key).SK != "" {
			p.elements[0].key[len(p.elements[0].key)-1] ^= 1
			break
		}
	}
	must(t, os.WriteFile(path, file, 0o600))
	if _, err := Open(dir, Options{}); !errors.Is(err, ErrTangled) {
		t.Fatalf("open: %v", err)
	}
	to := t.TempDir()
	_, err = Salvage(t.Context(), dir, to, nil)
	must(t, err)
	wantTickets(t, openQuietly(t, to), table.MaxWrites)
}

package visits_test

import (
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/usher/usher/pkg/visits"
)

const (
	header = "day,arrive_s,priority,outcome,wait_s,service_s,window\n"
	first  = "2024-03-01,30000,0,served,12.5,107,7\n"
	second = "2024-03-01,30040,1,left,45,,\n"
	third  = "2024-03-02,29000,0,served,0,60,2\n"
	clean  = header + first + second + third
)

var want = []visits.Visit{
	{Day: "2024-03-01", Arrive: 30000 * time.Second, Served: true, Wait: 12500 * time.Millisecond, Service: 107 * time.Second, Window: 7},
	{Day: "2024-03-01", Arrive: 30040 * time.Second, Priority: 1, Wait: 45 * time.Second},
	{Day: "2024-03-02", Arrive: 29000 * time.Second, Served: true, Service: time.Minute, Window: 2},
}

func changed(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(changed(",", "\t"))
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean":           clean,
		"BOM and CRLF":    "\ufeff" + changed("\n", "\r\n"),
		"CR":              changed("\n", "\r"),
		"UTF-16 and tabs": utf16,
		"European":        "sep=;\n" + changed(",", ";", ".", ","),
		"titles":          "Visits, \"March\n\n" + clean,
		"blank rows":      changed("\n", "\n  \n,,,,,,\n"),
		"spaces":          changed(",", " , "),
		"quotes":          changed("served", ` "served"`),
		"words":           changed("arrive_s", "Arrive (s)", "wait_s", "WAIT S", "left", "Left"),
		"numbers":         changed("30000", "3.0E+04", "107", "107.0", "45", "４５"),
		"dates":           changed("2024-03-01", "1 Mar 2024", "2024-03-02", "2024/3/2"),
		"ragged rows":     changed(",,\n", "\n", ",7\n", ",7,,\n"),
		"unsorted":        header + third + second + first,
		"other columns": "window,note,service_s,wait_s,outcome,priority,arrive_s,day\n" +
			"7,\"a,\nb\",107,12.5,served,0,30000,2024-03-01\n,,,45,left,1,30040,2024-03-01\n2,,60,0,served,0,29000,2024-03-02",
	} {
		if got, err := visits.Read(strings.NewReader(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for cause, text := range map[string]string{
		"is empty":                            "\ufeff\n",
		"no visits":                           header,
		"no header":                           first,
		"save it as CSV":                      "PK\x03\x04",
		"line 1: the header lacks wait_s":     changed("wait_s", "wait_min"),
		"line 1: the header has day twice":    "day," + clean,
		`line 4: day is "02/03/2024"`:         changed("2024-03-02", "02/03/2024"),
		`line 2: arrive_s is "30.000"`:        changed("30000", "30.000"),
		`line 2: arrive_s is "30,000"`:        changed("30000", `"30,000"`),
		"line 2: 8 cells under a header of 7": changed("30000", "30,000"),
		`line 3: wait_s is "nan"`:             changed("45", "NaN"),
		`line 3: wait_s is "-45"`:             changed("45", "-45"),
		`line 3: priority is "0.5"`:           changed(",1,", ",0.5,"),
		`line 5: outcome is "gone"`:           "Title\n\n" + changed("left", "gone"),
		"line 6: day is \"```\"":              "```csv\n" + clean + "```\n",
		`line 2: service_s is ""`:             changed("107", ""),
		`line 3: extraneous or missing "`:     changed("left", `"left`),
	} {
		if _, err := visits.Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}

func TestDays(t *testing.T) {
	if got := visits.Days(want); !reflect.DeepEqual(got, [][]visits.Visit{want[:2], want[2:]}) {
		t.Errorf("got %v", got)
	}
}

func TestBankVisits(t *testing.T) {
	path := os.Getenv("USHER_BANK_VISITS")
	if path == "" {
		t.Skip("USHER_BANK_VISITS does not name the bank-visits file")
	}
	all, err := visits.ReadFile(path)
	if err != nil || len(all) != 94633 {
		t.Fatalf("got %d visits, %v", len(all), err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(clean)
	f.Add("\ufeff" + changed(",", ";", ".", ",", "\n", "\r\n"))
	f.Fuzz(func(t *testing.T, text string) {
		all, err := visits.Read(strings.NewReader(text))
		if (err == nil) == (len(all) == 0) {
			t.Fatalf("%d visits and %v", len(all), err)
		}
		for _, v := range all {
			if _, err := time.Parse(time.DateOnly, v.Day); err != nil || min(v.Arrive, v.Wait, v.Service) < 0 || v.Priority < 0 {
				t.Fatalf("took %+v", v)
			}
		}
	})
}

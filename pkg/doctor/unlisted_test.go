package doctor_test

import (
	"testing"

	"github.com/usher/usher/pkg/doctor"
	"github.com/usher/usher/pkg/halltest"
)

// The hall knows the doctor's branch by its description, so this fails if the two drift apart.
func TestItsBranchStaysOutOfListsAndReports(t *testing.T) {
	t.Parallel()
	h := halltest.Start(t, halltest.RealTime, withPages)
	expect(t, doctor.Visit{URL: h.URL, AdminKey: h.Key, BranchID: 9}, "<nil>")
	h.Get("/branches").OK().Has(halltest.M{"items": []any{}})
	h.Get("/reports").OK().Has(halltest.M{"items.0.issued": 0})
}

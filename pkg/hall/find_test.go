package hall_test

import (
	"testing"
	"time"
)

func TestAForgottenServicesTicketsAreStillListed(t *testing.T) {
	h, b := open(t, nil)
	b.Take("REPAIR").OK()
	serve(b, 4, 1)
	without := M{"services": []M{{"serviceType": "GENERAL", "prefix": "A"}}, "windows": nil}
	b.Describe(without).OK()
	h.Advance(72 * time.Hour)
	without["name"] = "Renamed"
	b.Describe(without).OK()
	b.Take("REPAIR").Refused(404, "SERVICE_NOT_FOUND")

	same(t, b.Get("/tickets?branchId=%d&serviceType=repair&day=2030-03-04", b.ID).OK().Column("items", "ticketNo"), "R001")
	b.LineIs("REPAIR", "")
	for _, route := range []string{"status", "stats"} {
		b.Get("/%s?branchId=%d&serviceType=REPAIR", route, b.ID).OK().Has(M{"waitingCount": 0})
	}
	b.Get("/tickets?branchId=%d&serviceType=REPAYR", b.ID).Refused(404, "SERVICE_NOT_FOUND")
}

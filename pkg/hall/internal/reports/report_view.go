package reports

import (
	"fmt"
	"strconv"

	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/report"
	"github.com/usher/usher/pkg/wire"
)

func rowView(b *queue.Branch, row report.Row) wire.ReportRow {
	shown := wire.ReportRow{
		BranchID: row.BranchID, Day: row.Day, ServiceType: row.Service, ServiceName: serviceName(b, row.Service),
		WindowID: row.WindowID, OperatorID: row.OperatorID, Outcome: row.Outcome, OutcomeName: b.OutcomeName(row.Service, row.Outcome), Figures: row.Figures,
	}
	if row.BranchID != 0 {
		shown.BranchName = b.Name
	}
	if row.Hour != report.NoHour {
		shown.Hour = &row.Hour
	}
	if row.WindowID != 0 {
		shown.WindowNo = b.WindowNo(row.WindowID)
	}
	return shown
}

func serviceName(b *queue.Branch, serviceType string) string {
	if service, err := b.Service(serviceType); err == nil {
		return service.Name
	}
	return serviceType
}

// unusedColumns keep the file of a branch that asks for no ratings as release 1 wrote it.
func (r *reporting) unusedColumns(rated bool) (columns []string) {
	for column, used := range map[string]bool{
		"branchId": r.by.Branch, "branchName": r.by.Branch, "day": r.by.Day, "hour": r.by.Hour, "serviceType": r.by.Service,
		"serviceName": r.by.Service, "windowId": r.by.Window, "windowNo": r.by.Window, "operatorId": r.by.Operator,
		"outcome": r.by.Outcome, "outcomeName": r.by.Outcome, "ratings": rated, "avgStars": rated,
	} {
		if !used {
			columns = append(columns, column)
		}
	}
	return columns
}

func fileName(kind string, branchID int64, days report.Days) string {
	if branchID != 0 {
		kind += "-" + strconv.FormatInt(branchID, 10)
	}
	return fmt.Sprintf("%s-%s-%s", kind, days.From, days.To)
}

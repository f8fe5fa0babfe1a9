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
		WindowID: row.WindowID, OperatorID: row.OperatorID, Outcome: row.Outcome, OutcomeName: b.OutcomeName(row.Service, row.Outcome),
		Source: row.Source, Figures: row.Figures,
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
func unusedColumns(by report.Grouping, rated bool) (columns []string) {
	for column, used := range map[string]bool{
		"branchId": by.Branch, "branchName": by.Branch, "day": by.Day, "hour": by.Hour, "serviceType": by.Service,
		"serviceName": by.Service, "windowId": by.Window, "windowNo": by.Window, "operatorId": by.Operator,
		"outcome": by.Outcome, "outcomeName": by.Outcome, "source": by.Source, "ratings": rated, "avgStars": rated,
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

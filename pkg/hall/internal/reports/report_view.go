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
		WindowID: row.WindowID, OperatorID: row.OperatorID, Figures: row.Figures,
	}
	if row.BranchID != 0 {
		shown.BranchName = b.Name
	}
	if row.Hour != report.NoHour {
		shown.Hour = &row.Hour
	}
	if row.WindowID != 0 {
		shown.WindowNo = strconv.FormatInt(row.WindowID, 10)
		if post, err := b.Post(row.WindowID); err == nil {
			shown.WindowNo = post.No
		}
	}
	return shown
}

func serviceName(b *queue.Branch, serviceType string) string {
	if service, err := b.Service(serviceType); err == nil {
		return service.Name
	}
	return serviceType
}

func (r *reporting) unusedColumns() (columns []string) {
	for column, used := range map[string]bool{
		"branchId": r.by.Branch, "branchName": r.by.Branch, "day": r.by.Day, "hour": r.by.Hour, "serviceType": r.by.Service,
		"serviceName": r.by.Service, "windowId": r.by.Window, "windowNo": r.by.Window, "operatorId": r.by.Operator,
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

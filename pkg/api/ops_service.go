package api

import (
	"context"

	"github.com/usher/usher/pkg/hall"
	"github.com/usher/usher/pkg/wire"
)

func serviceOperations() []Operation {
	return []Operation{ListSetAsideTasks(), RetryTasks(), Checkup(), Health(), OpenAPI()}
}

// ListSetAsideTasks is GET /tasks/set-aside.
func ListSetAsideTasks() Operation {
	return operation("list-set-aside-tasks", "GET /tasks/set-aside", "List follow-up work that kept failing", 0,
		`{}`, (*hall.Hall).SetAsideTasks)
}

// RetryTasks is POST /tasks/retry.
func RetryTasks() Operation {
	return operation("retry-tasks", "POST /tasks/retry", "Put set-aside work back", Writes|Tasks,
		`{}`, (*hall.Hall).RetryTasks)
}

// Checkup is GET /checkup.
func Checkup() Operation {
	return operation("checkup", "GET /checkup", "Tell whether Redis is used and the sweep runs", Redis,
		`{"branchId":1001}`, (*hall.Hall).Checkup)
}

// Health is GET /healthz.
func Health() Operation {
	op := operation("health", "GET ", "Check that the table answers", NoKey, `{}`,
		func(h *hall.Hall, ctx context.Context, _ *hall.Request, _ *wire.Nothing) (wire.Health, error) {
			return wire.Health{Status: "ok"}, h.Ping(ctx)
		})
	op.Path = "/healthz"
	return op
}

// OpenAPI is GET /openapi.json.
func OpenAPI() Operation {
	op := operation("openapi", "GET ", "Describe every route", NoKey, `{}`,
		func(*hall.Hall, context.Context, *hall.Request, *wire.Nothing) (any, error) { return Document() })
	op.Path, op.bare = "/openapi.json", true
	return op
}

package paperwork

import (
	"slices"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/papers"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
)

// VersionChecklists numbers a new description's checklists, and files those it replaces for the tickets that confirmed them.
func VersionChecklists(o *op.Op, was *queue.Branch, next *queue.Description) {
	for _, s := range next.Services {
		s.Checklist.Succeed(checklistOf(&was.Description, s.Type), was.Revision+1)
	}
	for _, s := range was.Services {
		if now := checklistOf(next, s.Type); s.Checklist != nil && (now == nil || now.Version != s.Checklist.Version) {
			o.Tx.Put(store.ChecklistKey(was.ID, queue.ChecklistRef{Service: s.Type, Version: s.Checklist.Version}), s.Checklist, 0)
		}
	}
}

func checklistOf(d *queue.Description, serviceType string) *papers.Checklist {
	if i := slices.IndexFunc(d.Services, func(s queue.Service) bool { return s.Type == serviceType }); i >= 0 {
		return d.Services[i].Checklist
	}
	return nil
}

func checklistOfTicket(o *op.Op, b *queue.Branch, t *queue.Ticket) (*papers.Checklist, error) {
	if t.Confirmed == nil {
		return checklistOf(&b.Description, t.Service), nil
	}
	if now := checklistOf(&b.Description, t.Confirmed.Service); now != nil && now.Version == t.Confirmed.Version {
		return now, nil
	}
	return store.Get[papers.Checklist](o.Tx, store.ChecklistKey(b.ID, *t.Confirmed))
}

package hall

import "github.com/usher/usher/pkg/store"

// usher doctor's branch is known by these two, since it can have any id and carries no mark of its own.
const (
	doctorsBranchName = "usher doctor"
	doctorsService    = "CHECK"
)

// realBranches is Branches without those that usher doctor made. Only the last page is short, and none is empty for them.
func (o *op) realBranches(from string, limit int) (rows []store.Row[store.BranchName], next string, err error) {
	for {
		var page []store.Row[store.BranchName]
		if page, from, err = o.Branches(from, limit+1); err != nil {
			return nil, "", err
		}
		for _, row := range page {
			doctors, err := o.isDoctors(row.Record)
			switch {
			case err != nil:
				return nil, "", err
			case doctors:
			case len(rows) == limit:
				return rows, rows[limit-1].SK, nil
			default:
				rows = append(rows, row)
			}
		}
		if from == "" {
			return rows, "", nil
		}
	}
}

func (o *op) isDoctors(listed *store.BranchName) (bool, error) {
	if listed.Name != doctorsBranchName {
		return false, nil
	}
	b, err := o.branch(listed.ID)
	return err == nil && len(b.Services) == 1 && b.Offers(doctorsService), err
}

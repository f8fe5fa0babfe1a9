package view

import (
	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/store"
)

// usher doctor's branch is known by these two, since it can have any id and carries no mark of its own.
const (
	doctorsBranchName = "usher doctor"
	doctorsService    = "CHECK"
)

// RealBranches is Branches without those that usher doctor made. Only the last page is short, and none is empty for them.
func RealBranches(o *op.Op, from string, limit int) (rows []store.Row[store.BranchName], next string, err error) {
	for {
		var page []store.Row[store.BranchName]
		if page, from, err = o.Tx.Branches(from, limit+1); err != nil {
			return nil, "", err
		}
		for _, row := range page {
			doctors, err := isDoctors(o, row.Record)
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

func isDoctors(o *op.Op, listed *store.BranchName) (bool, error) {
	if listed.Name != doctorsBranchName {
		return false, nil
	}
	b, err := o.Branch(listed.ID)
	return err == nil && len(b.Services) == 1 && b.Offers(doctorsService), err
}

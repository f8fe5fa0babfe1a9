package queue

// Scope is a set of branches: those that a key reaches, or that a request concerns. The zero Scope is none.
type Scope struct {
	all      bool
	branchID int64
}

// AllBranches is every branch, and what belongs to none, such as a customer's records.
func AllBranches() Scope { return Scope{all: true} }

// OneBranch is that branch alone.
func OneBranch(id int64) Scope { return Scope{branchID: id} }

// Branch is the one branch of a scope. It is 0 and false for any other scope.
func (s Scope) Branch() (id int64, ok bool) { return s.branchID, s.branchID != 0 }

// Covers reports whether all of another scope lies within this one.
func (s Scope) Covers(other Scope) bool { return s.all || s.branchID != 0 && s == other }

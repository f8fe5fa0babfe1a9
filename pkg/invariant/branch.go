package invariant

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/usher/usher/pkg/line"
	"github.com/usher/usher/pkg/queue"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/table"
)

// checkBranches puts a branch's spare copy in place of one that is lost, and gives a spare to each that has none.
func (a *Audit) checkBranches(harmed bool) {
	// inUse has every branch that there is any sign of, and is true where that must not be gone.
	inUse := map[int64]bool{}
	for _, kind := range []store.Kind{store.KindBranch, store.KindSpare} {
		for key := range a.kept[kind] {
			inUse[store.BranchOf(key)] = harmed
		}
	}
	for _, listed := range a.kept[store.KindBranchName] {
		inUse[listed.record.(*store.BranchName).ID] = true
	}
	for _, id := range slices.Sorted(maps.Keys(inUse)) {
		key := store.BranchKey(id)
		branch, present := a.kept[store.KindBranch][key]
		spare, spared := a.kept[store.KindSpare][store.SpareKey(id)]
		switch same := bytes.Equal(branch.Data, spare.Data); {
		case !present && !inUse[id]:
			continue
		case !present && !spared:
			a.report("the settings of branch %d are lost; put them again with usher apply", id)
			continue
		// Whatever changes a branch gives it a checksum, so one without has no reason to differ from its spare.
		case !present, spared && !same && spare.verified && !branch.verified:
			a.report("the settings of branch %d are damaged or lost, and their spare copy is sound", id)
			a.replace(key, json.RawMessage(spare.Data))
			branch = spare
		case !same:
			a.put(table.Item{Key: store.SpareKey(id), Version: 1, Data: branch.Data})
		}
		if _, listed := a.kept[store.KindBranchName][store.BranchNameKey(id)]; harmed && !listed {
			a.replace(store.BranchNameKey(id), store.BranchName{ID: id, Name: branch.record.(*queue.Branch).Name})
		}
	}
}

// renewStates makes screens fetch the board of each branch that was mended, and makes Redis's copy of its lines distrusted.
func (a *Audit) renewStates() {
	renew := map[int64]bool{}
	for key := range a.mends {
		renew[store.BranchOf(key)] = true
	}
	for key := range a.kept[store.KindBranch] {
		if _, present := a.kept[store.KindState][store.StateKey(store.BranchOf(key))]; !present {
			renew[store.BranchOf(key)] = true
		}
	}
	delete(renew, 0)
	liveByBranch := map[int64][]*queue.Ticket{}
	for _, t := range a.live {
		liveByBranch[t.BranchID] = append(liveByBranch[t.BranchID], t)
	}
	for id := range renew {
		state, present := a.kept[store.KindState][store.StateKey(id)].record.(*store.State)
		if !present {
			// Screens ignore a board whose number is below the last they saw, and no board's has come near the time.
			state = &store.State{Seq: a.nowMs}
		}
		state.Seq, state.Stamps = state.Seq+1, line.Distrusted(state.Stamps, liveByBranch[id])
		a.replace(store.StateKey(id), state)
	}
}

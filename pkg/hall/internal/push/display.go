package push

import (
	"cmp"
	"encoding/json"
	"math"

	"github.com/usher/usher/pkg/hall/internal/op"
	"github.com/usher/usher/pkg/store"
	"github.com/usher/usher/pkg/wire"
)

// shipmentsToDisplays works out what each of a branch's displays gets of a burst.
func (room Room) shipmentsToDisplays(o *op.Op, burst []op.Parcel) ([]shipment, error) {
	list := store.DisplayRange(burst[0].BranchID)
	displays, _, err := store.List[store.Subscriber](o.Tx, list)
	if err != nil {
		return nil, err
	}
	var shipments []shipment
	// Displays of one kind share their frames, which are encoded only if there is such a display.
	byCompact := map[bool][]outgoing{}
	for _, row := range displays {
		compact := row.Record.Compact
		if byCompact[compact] == nil {
			if byCompact[compact], err = room.encodeBurst(burst, compact); err != nil {
				return nil, err
			}
		}
		shipments = append(shipments, shipment{list: list, to: row.Record, frames: byCompact[compact]})
	}
	return shipments, nil
}

func (room Room) encodeBurst(burst []op.Parcel, compact bool) ([]outgoing, error) {
	var frames []frame
	for _, p := range burst {
		var own []frame
		if err := json.Unmarshal(p.Body, &own); err != nil {
			return nil, err
		}
		for _, f := range own {
			f.Board = p.Board
			frames = append(frames, f)
		}
	}
	limit := cmp.Or(room.MaxFrameBytes, math.MaxInt)
	if compact {
		frames, limit = merge(frames, anyType), min(limit, wire.MaxCompactFrameBytes)
	}
	encoded := make([]outgoing, len(frames))
	for i, f := range frames {
		var err error
		if encoded[i], err = encodeFrame(f, limit); err != nil {
			return nil, err
		}
	}
	return encoded, nil
}

// encodeFrame leaves the board out where it would take the frame over the limit.
func encodeFrame(f frame, limit int) (outgoing, error) {
	board := f.Board
	f.Board = nil
	bare, err := json.Marshal(f)
	if err != nil || board == nil {
		return outgoing{whole: bare}, err
	}
	f.Board, board.Seq = board, f.Seq
	whole, err := json.Marshal(f)
	if len(whole) > limit {
		return outgoing{whole: bare}, err
	}
	return outgoing{whole: whole, bare: bare}, err
}

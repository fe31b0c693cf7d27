package webdriver

import (
	"context"
	"errors"
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// aim is what page/visit.js says of a scroller that it has brought into view.
type aim struct {
	Points []geometry.Point
	// Length is the scroller's visible length on the axis.
	Length float64
	// Situation is equal for scrollers on which input must have the same effect.
	Situation string
	// Listens is set when the page's scripts hear the input, and BarsFinger when touch-action may stop a finger.
	Listens, BarsFinger bool
}

// How long a scroller is given to move, in milliseconds: at first, and when a failure is checked.
var reactions = []int{60, 250}

// TryScroll has no finger that scrolls. On a mobile row, the wheel stands in only where the page cannot tell them apart.
func (s *session) TryScroll(ctx context.Context, node geometry.NodeID, towards geometry.Edge) (contract.ScrollResult, error) {
	return guarded(ctx, func(ctx context.Context) (result contract.ScrollResult, err error) {
		for _, reaction := range reactions {
			var target aim
			if err = s.call(ctx, &target, "aimWheel", node, towards.Axis, towards.End); err != nil {
				return contract.Untried, err
			}
			if len(target.Points) == 0 || s.shown.Row.Mobile() && (target.Listens || target.BarsFinger) {
				result = contract.Untried
				break
			}
			key := fmt.Sprint(target.Situation, towards)
			if target.Listens || s.target.Fresh {
				key += fmt.Sprint(s.shown.Row, s.shown.textScale)
			}
			if result = s.scrollAnswers[key]; result != contract.Untried {
				break
			}
			s.disturbed = s.disturbed || target.Listens
			if result, err = s.turnWheel(ctx, target, towards, reaction); err != nil {
				break
			}
			if result == contract.Moved || reaction != reactions[0] {
				s.scrollAnswers[key] = result
				break
			}
		}
		return result, errors.Join(err, s.call(ctx, nil, "restoreOffsets"))
	})
}

// turnWheel turns by a whole view, since a scroller that snaps would undo less.
func (s *session) turnWheel(ctx context.Context, target aim, towards geometry.Edge, reaction int) (contract.ScrollResult, error) {
	var by geometry.Point
	by[towards.Axis] = float64(2*towards.End-1) * target.Length
	for _, point := range target.Points {
		var moved bool
		if err := errors.Join(s.call(ctx, nil, "awaitFrame"), s.tab.Wheel(ctx, point, by), s.call(ctx, &moved, "awaitMovement", reaction)); err != nil {
			return contract.Untried, err
		} else if moved {
			return contract.Moved, nil
		}
	}
	return contract.Stuck, nil
}

package reach

import (
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// findStuckScrollers tries each way in which a scroller has text or a control to bring in.
func (f *Finder) findStuckScrollers() map[geometry.Way]bool {
	stuck := map[geometry.Way]bool{}
	for _, clip := range f.view.Clips {
		for _, edge := range geometry.Edges {
			way := geometry.Way{Node: clip.Node, Towards: edge}
			if clip.Room(edge) > geometry.Rounding && IsNeeded(f.view, way) && f.probe.TryScroll(clip.Node, edge) == contract.Stuck {
				stuck[way] = true
			}
		}
	}
	return stuck
}

// IsNeeded reports whether a person must scroll that way to see some text or control.
func IsNeeded(v *visibility.View, way geometry.Way) bool {
	if way.Node != geometry.Root && (!v.IsShown(way.Node) || v.Is(way.Node, geometry.Inert|geometry.Covered)) {
		return false
	}
	opening, fixed := v.Opening(way.Node), v.Window(way.Node).Fixed
	for id := v.After(way.Node) - 1; id > way.Node; id-- {
		if v.Is(id, geometry.Text|geometry.Control) && !v.Is(id, geometry.Inert|geometry.Covered) && v.Window(id).Fixed == fixed &&
			v.Box(id).Past(opening, way.Towards) > geometry.Rounding && v.IsShown(id) && isScrolledBy(v, id, way) {
			return true
		}
	}
	return false
}

// isScrolledBy reports whether the way's scroller is the nearest that can carry the node that way.
func isScrolledBy(v *visibility.View, id geometry.NodeID, way geometry.Way) bool {
	for scroller := v.Window(id).Scroller; scroller != way.Node; scroller = v.Window(scroller).Scroller {
		if scroller == geometry.Screen || v.Box(scroller).Past(v.Opening(way.Node), way.Towards) <= geometry.Rounding {
			return false
		}
	}
	return true
}

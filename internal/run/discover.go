package run

import (
	"context"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// mostDiscovered bounds the states found on one page, each of which costs a whole matrix.
const mostDiscovered = 20

// opener is a control that offers to open something, with the rows in which it shows.
type opener struct {
	contract.Detail
	state string
	rows  []matrix.Viewport
}

func (o opener) steps() []contract.Step {
	return []contract.Step{{Action: contract.Click, Selector: o.Selector, Cautious: true, Label: "its step"}}
}

// survey must follow a Measure, by a renderer that has the capability.
func survey(ctx context.Context, session contract.Session) (contract.Survey, error) {
	return session.(contract.Surveyor).Survey(ctx)
}

// findOpeners leaves out the controls that are parked or shut away, which belong to a state that is not open.
func (l *lane) findOpeners(ctx context.Context, tree *geometry.Tree) ([]contract.Detail, error) {
	offers, err := survey(ctx, l.session)
	if err != nil || len(offers.Openers) == 0 {
		return nil, err
	}
	layout := geometry.Resolve(tree, tree.Nodes[geometry.Root].Box, nil)
	shown := slices.DeleteFunc(offers.Openers, func(id geometry.NodeID) bool {
		if id < 0 || int(id) >= len(tree.Nodes) {
			return true
		}
		node, window := tree.Nodes[id], layout.Window(id)
		seen := node.Box.Intersect(window.Reach)
		return node.Is(geometry.Hidden|geometry.Inert|geometry.Covered) || window.Shut || min(seen.Width(), seen.Height()) <= geometry.Rounding
	})
	return l.session.(contract.Inspector).Inspect(ctx, shown, nil)
}

// discoveries gathers the openers of the default state's rows. Those of a kind not yet seen go first.
func (v *visit) discoveries(info contract.Info) (found []opener) {
	if v.Discover && !info.Can(contract.Surveys) {
		v.note(report.Skipped, fmt.Sprintf("the renderer %s cannot discover states", info.Name))
	}
	position, named, alike, place := map[string]int{}, map[string]int{}, map[string]int{}, map[string]int{}
	for _, c := range v.cells {
		for _, control := range c.openers {
			if _, known := position[control.Selector]; !known {
				position[control.Selector], found = len(found), append(found, opener{Detail: control})
				place[control.Selector] = alike[control.Kind]
				named[control.Text]++
				alike[control.Kind]++
			}
			at := position[control.Selector]
			found[at].rows = addNew(found[at].rows, c.cell.Viewport)
		}
	}
	for i, each := range found {
		if found[i].state = "open " + v.secrets.hide(each.Text); each.Text == "" || named[each.Text] > 1 {
			found[i].state = "open " + v.secrets.hide(each.Selector)
		}
	}
	if len(found) > mostDiscovered {
		slices.SortStableFunc(found, func(a, b opener) int { return place[a.Selector] - place[b.Selector] })
		v.note(report.Undecided, fmt.Sprintf("only %d of the %d controls that open something were tried: declare the others as states", mostDiscovered, len(found)))
		found = found[:mostDiscovered]
	}
	return found
}

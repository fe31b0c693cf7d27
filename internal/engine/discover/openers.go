package discover

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/report"
)

// The renderer is asked which of these each control is, or lies in.
const (
	inTab        = `[role~="tab" i]`
	inPopupOwner = `[aria-haspopup], [popovertarget], [commandfor], [data-bs-toggle="dropdown"], [data-toggle="dropdown"]`
	inTableRow   = `tr, [role~="row" i]`
	inNavigation = `nav, [role~="navigation" i], [role~="menubar" i]`
)

// Selectors must be among those of the target that Openers is given.
var Selectors = []string{inTab, inPopupOwner, inTableRow, inNavigation}

// opener is a control that offers to open something.
type opener struct {
	contract.Detail
	node geometry.NodeID
	// name is its accessible name, or else its text. caption is the first text that can be seen on it.
	name, caption string
	// build is equal for controls that are built alike.
	build string
}

func (o opener) within(selector string) bool { return slices.Contains(o.Within, selector) }

// Openers finds the controls that open something, in the tree that the session returned last. It leaves out those that
// are off screen, closed away or covered, which belong to a state that is not open. Their names go through rewrite.
func Openers(ctx context.Context, session contract.Session, tree *geometry.Tree, covered []geometry.NodeID, rewrite func(string) string) ([]Set, error) {
	offers, err := session.(contract.Surveyor).Survey(ctx)
	if err != nil || len(offers.Openers) == 0 {
		return nil, err
	}
	layout := geometry.Resolve(tree, tree.Nodes[geometry.Root].Box, nil)
	shows := func(id geometry.NodeID, minSize float64) bool {
		node, window := tree.Nodes[id], layout.Window(id)
		seen := node.Box.Intersect(window.Reach)
		return !node.Is(geometry.Hidden|geometry.Inert|geometry.Covered) && !window.Shut && min(seen.Width(), seen.Height()) > minSize
	}
	var nodes []geometry.NodeID
	names := map[geometry.NodeID]string{}
	for i, id := range offers.Openers {
		if id < 0 || int(id) >= len(tree.Nodes) || !shows(id, geometry.Rounding) || slices.Contains(covered, id) {
			continue
		}
		nodes, names[id] = append(nodes, id), ""
		if i < len(offers.OpenerNames) {
			names[id] = offers.OpenerNames[i]
		}
	}
	// Text for screen readers is clipped to a pixel.
	const minTextSize = 2
	texts := findTexts(tree, nodes, func(id geometry.NodeID) bool { return shows(id, minTextSize) })
	asked := slices.Clone(nodes)
	for _, id := range nodes {
		asked = append(asked, cmp.Or(texts.captions[id], id))
	}
	details, err := session.(contract.Inspector).Inspect(ctx, asked, nil)
	if err != nil {
		return nil, err
	}
	openers := make([]opener, len(nodes))
	for i, id := range nodes {
		name := rewrite(cmp.Or(strings.TrimSpace(names[id]), details[i].Text))
		openers[i] = opener{Detail: details[i], node: id, name: strings.Join(strings.Fields(name), " "), build: buildOf(details[i])}
		openers[i].ID = rewrite(details[i].ID)
		if _, has := texts.captions[id]; has {
			openers[i].caption = rewrite(details[len(nodes)+i].Text)
		}
	}
	return groupOpeners(openers, texts.inSeparateRows), nil
}

// positionClass tells one row of a list from the next, as .odd and .row-3 do.
var positionClass = regexp.MustCompile(`(?i)\.(?:[^.<]*[-_])?(?:odd|even|first|last|striped|\d+)\b[^.<]*`)

func buildOf(detail contract.Detail) string {
	own, ancestors, _ := strings.Cut(report.Element{Kind: detail.Kind, Selector: detail.Selector}.Build(), "<")
	return own + "<" + positionClass.ReplaceAllString(ancestors, "")
}

// pageTexts says where the visible text of a page lies, in relation to its openers.
type pageTexts struct {
	tree *geometry.Tree
	// captions leads from an opener to the first text in it.
	captions map[geometry.NodeID]geometry.NodeID
	// holdsText is set for the nodes that hold text which is in no opener.
	holdsText []bool
}

func findTexts(tree *geometry.Tree, openers []geometry.NodeID, shows func(geometry.NodeID) bool) pageTexts {
	texts := pageTexts{tree, map[geometry.NodeID]geometry.NodeID{}, make([]bool, len(tree.Nodes))}
	owners := make([]geometry.NodeID, len(tree.Nodes))
	for _, id := range openers {
		owners[id] = id
	}
	for id := geometry.Root + 1; int(id) < len(tree.Nodes); id++ {
		node := tree.Nodes[id]
		owners[id] = cmp.Or(owners[id], owners[node.Parent])
		if !node.Is(geometry.Text) || node.Is(geometry.Generated) || !shows(id) {
			continue
		}
		if owner := owners[id]; owner != geometry.Root {
			texts.captions[owner] = cmp.Or(texts.captions[owner], id)
			continue
		}
		for up := id; up != geometry.Root && !texts.holdsText[up]; up = tree.Nodes[up].Parent {
			texts.holdsText[up] = true
		}
	}
	return texts
}

// inSeparateRows reports whether each of two openers has text beside it that the other does not share. The buttons of
// one toolbar have none.
func (t pageTexts) inSeparateRows(a, b geometry.NodeID) bool {
	// A parent comes before its children, so the later node climbs until the two are siblings.
	for a != b && t.tree.Nodes[a].Parent != t.tree.Nodes[b].Parent {
		if t.tree.Nodes[a].Parent > t.tree.Nodes[b].Parent {
			a = t.tree.Nodes[a].Parent
		} else {
			b = t.tree.Nodes[b].Parent
		}
	}
	return a != b && t.holdsText[a] && t.holdsText[b]
}

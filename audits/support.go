package audits

import (
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

func lacks(info contract.Info, rule string, capability contract.Capability) Gap {
	return Gap{Rule: rule, Skipped: true, Reason: fmt.Sprintf("the renderer %s lacks the capability %q", info.Name, capability)}
}

// checkFor gives the rule's check on a renderer, or else why it has none there.
func (r *Rule) checkFor(info contract.Info) (func(*scene), *Gap) {
	clipped := slices.Contains(r.Needs, contract.UnclippedBounds) && !info.Can(contract.UnclippedBounds) && info.Can(contract.ClippedBounds)
	check, needs := r.check, r.Needs
	if clipped {
		check, needs = r.checkClipped, append(slices.Clone(needs), r.clippedNeeds)
	}
	for _, capability := range needs {
		if capability != "" && !info.Can(capability) && (!clipped || capability != contract.UnclippedBounds) {
			return nil, new(lacks(info, r.ID, capability))
		}
	}
	if clipped && check == nil {
		return nil, &Gap{Rule: r.ID, Reason: fmt.Sprintf("the renderer %s clips its bounds, so what lies past an edge cannot be seen", info.Name)}
	}
	return check, nil
}

// GapOn says why a renderer cannot be held to the rule. It is nil if it can.
func (r Rule) GapOn(info contract.Info) *Gap {
	_, gap := r.checkFor(info)
	return gap
}

// AppliesOn reports whether the rule concerns that kind of device at all.
func (r Rule) AppliesOn(device matrix.Device) bool {
	return r.Category == "" || r.terminal == (device == matrix.Terminal)
}

// Supports reports whether the renderer can measure enough for some rule of the category.
func Supports(info contract.Info, category matrix.Category) bool {
	return slices.ContainsFunc(registry, func(rule *Rule) bool {
		return rule.Category == category && rule.Severity == Error && len(rule.Needs) > 0 && rule.GapOn(info) == nil
	})
}

const (
	// endless stands for a range that is not known, so that nothing in such a scroller is taken to be out of reach.
	endless      = 1e7
	unknownRange = "how far it scrolls is not known, so all that is in it was taken to be in reach"
)

func withOpenEnds(tree *geometry.Tree) *geometry.Tree {
	isOpen := func(clip geometry.Clip) bool { return tree.Nodes[clip.Node].Is(geometry.OpenEnded) }
	if !slices.ContainsFunc(tree.Clips, isOpen) {
		return tree
	}
	opened := *tree
	opened.Clips = slices.Clone(tree.Clips)
	for i, clip := range opened.Clips {
		if isOpen(clip) {
			opened.Clips[i].Range = geometry.NewInsets(endless, endless, endless, endless)
		}
	}
	return &opened
}

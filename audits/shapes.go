package audits

import (
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// grain is how far a browser's own arithmetic can leave a length from its exact value: it lays out in 64ths of a
// pixel, and a figure here is made of up to three such lengths.
const grain = 3.0 / 64

var needsDecoratives = []contract.Capability{contract.UnclippedBounds, contract.Decoratives}

// shape is a decorative that takes part in the layout.
type shape struct {
	node nodeID
	// container is root when it is the page.
	container nodeID
	// atRest is set when it can be seen with no animation under way.
	atRest     bool
	animations []int
}

func (s *scene) findShapes() (shapes []shape) {
	for i := range s.Nodes {
		id := nodeID(i)
		if !s.Nodes[i].Is(geometry.Decorative) || s.Window(id).Shut {
			continue
		}
		found := shape{node: id, atRest: !s.is(id, geometry.Hidden) && !s.box(id).Empty(), animations: s.animationsOn(id)}
		for ancestor := range s.Lineage(s.Nodes[id].Parent, root) {
			if s.is(ancestor, geometry.Positioned) {
				found.container = ancestor
				break
			}
		}
		if found.atRest || len(found.animations) > 0 {
			shapes = append(shapes, found)
		}
	}
	return shapes
}

// frameOf is a container's rectangle at rest.
func (s *scene) frameOf(container nodeID) geometry.Rect {
	if container != root {
		return s.box(container)
	}
	return geometry.Rect{s.Page[geometry.X], s.Extent()[geometry.Y]}
}

// raisedLimit reads a container's override, which can raise a limit and never lower it.
func (s *scene) raisedLimit(container nodeID, kind geometry.MarkKind, standard float64) float64 {
	value, _ := s.MarkOf(container, kind)
	share, valid := shareIn(value)
	if !valid {
		return standard
	}
	return max(standard, share)
}

func shareIn(value string) (share float64, valid bool) {
	number, isPercentage := strings.CutSuffix(strings.TrimSpace(value), "%")
	share, err := strconv.ParseFloat(number, 64)
	return share / 100, isPercentage && err == nil && share >= 0 && share <= 100
}

// listUnreadableLimits keeps an override that was mistyped from being ignored in silence.
func (s *scene) listUnreadableLimits(kind geometry.MarkKind) {
	for _, mark := range s.Marks {
		if _, valid := shareIn(mark.Value); mark.Kind == kind && !valid {
			s.undecided(mark.Node, "its limit "+strconv.Quote(mark.Value)+" is not a percentage from 0% to 100%, so the standard one was used")
		}
	}
}

// byContainer groups the shapes that show at rest, in the order of the tree.
func (s *scene) byContainer() (groups [][]nodeID) {
	groupOf := map[nodeID]int{}
	for _, shape := range s.shapes() {
		if !shape.atRest {
			continue
		}
		at, known := groupOf[shape.container]
		if !known {
			at, groupOf[shape.container] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], shape.node)
	}
	return groups
}

func (s *scene) areKin(a, b nodeID) bool { return s.Holds(a, b) || s.Holds(b, a) }

func moment(sample string) string {
	if sample == "" {
		return "at rest"
	}
	return "with the animation " + sample
}

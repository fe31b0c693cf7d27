package audits

import (
	"fmt"
	"maps"
	"slices"
)

// piles joins colliding pairs into heaps of shapes, each of which is one finding.
type piles struct {
	// leader leads, in some steps, from a shape to the first shape of its pile.
	leader map[nodeID]nodeID
	worst  map[nodeID]collision
}

func newPiles() piles { return piles{map[nodeID]nodeID{}, map[nodeID]collision{}} }

func (p piles) first(id nodeID) nodeID {
	next, known := p.leader[id]
	if known && next != id {
		next = p.first(next)
	} else {
		next = id
	}
	p.leader[id] = next
	return next
}

func (p piles) add(c collision) {
	a, b := p.first(c.a.node), p.first(c.b.node)
	for _, other := range [2]collision{p.worst[a], p.worst[b]} {
		if other.share >= c.share-1e-4 && (other.sample == "" || c.sample != "") || other.share > 0 && other.sample == "" && c.sample != "" {
			c = other
		}
	}
	delete(p.worst, max(a, b))
	p.leader[max(a, b)], p.worst[min(a, b)] = min(a, b), c
}

func (p piles) report(s *scene) {
	members := map[nodeID][]nodeID{}
	for _, id := range slices.Sorted(maps.Keys(p.leader)) {
		members[p.first(id)] = append(members[p.first(id)], id)
	}
	for _, first := range slices.Sorted(maps.Keys(p.worst)) {
		c := p.worst[first]
		f := fault{
			node: c.a.node, peers: append([]nodeID{c.b.node}, members[first]...), amount: 100 * c.share, unit: "%", sample: c.sample,
			shown:    Evidence{Against: c.b.node, Moment: c.moment},
			suspects: []suspect{suspecting(c.a.node, "width", "left", "right")},
			message: fmt.Sprintf("%s, this shape and %s overlap by %s of the smaller; the limit is %s%%",
				moment(c.sample), s.describe(c.b.node)[0].Selector, percent(c.share, c.limit), figure(100*c.limit)),
		}
		if c.sample != "" {
			f.suspects = []suspect{suspecting(c.a.node, "animation-name"), suspecting(c.b.node, "animation-name")}
			f.hint = "shorten the animation's travel, or give the shapes more room"
		}
		s.report(f)
	}
}

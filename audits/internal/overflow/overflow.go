// Package overflow finds what crosses the edge of the viewport, at rest or in motion, for the rule viewport-overflow.
package overflow

import (
	"github.com/koder-dev/koder-audit/audits/internal/animation"
	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/audits/internal/reach"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Options say what to do with the boxes that cross an edge harmlessly.
type Options struct {
	// Strict reports them.
	Strict bool
	// Explain lists them in Result.Ignored.
	Explain bool
}

// Result is what one cell has.
type Result struct {
	// Findings has one for each culprit.
	Findings   []finding.Draft
	Ignored    map[visibility.IgnoreReason][]geometry.NodeID
	Exemptions *Exemptions
}

type check struct {
	*visibility.View
	probe      *probe.Prober
	animations *animation.Sampler
	reach      *reach.Finder
	exemptions *Exemptions

	findings []finding.Draft
	// findingOf gives the position in findings for each outermost box that has been reported.
	findingOf map[geometry.NodeID]int
	// reached holds the boxes that real input has brought in.
	reached map[geometry.NodeID]bool
}

// Check looks at one cell.
func Check(view *visibility.View, prober *probe.Prober, animations *animation.Sampler, finder *reach.Finder, options Options) Result {
	o := &check{
		View: view, probe: prober, animations: animations, reach: finder, exemptions: FindExemptions(view.Tree),
		findingOf: map[geometry.NodeID]int{}, reached: map[geometry.NodeID]bool{},
	}
	for _, edge := range sides {
		o.checkSidewaysScroll(edge)
	}
	for id := range o.Drawn(geometry.Text | geometry.Control | geometry.Image) {
		if !o.Box(id).Within(o.Window(id).Reach, geometry.Rounding) && !o.Is(id, geometry.Moving) && !o.IsCovered(id) {
			o.checkClipped(id, o.PaintedBox(id))
		}
	}
	o.checkPanes()
	if view.Cell.VariantName == matrix.Zoom400 {
		o.checkReflow()
	}
	o.checkLoops()
	result := Result{Exemptions: o.exemptions}
	if options.Explain || options.Strict || len(o.exemptions.All) > 0 {
		if ignored := o.findIgnored(options.Strict); options.Explain {
			result.Ignored = ignored
		}
	}
	result.Findings = o.findings
	return result
}

var sides = [2]geometry.Edge{geometry.Right, geometry.Left}

func (o *check) report(d finding.Draft) { o.findings = append(o.findings, d) }

// reportUnder files a finding under the outermost box that crosses the edge. Boxes that stand side by side were pushed
// out together, and make one finding.
func (o *check) reportUnder(outer geometry.NodeID, d finding.Draft) {
	if last := len(o.findings) - 1; last >= 0 {
		previous := &o.findings[last]
		sideBySide := o.Nodes[previous.Node].Parent == o.Nodes[outer].Parent && !o.Is(outer, geometry.OutOfFlow) && !o.Is(previous.Node, geometry.OutOfFlow) &&
			o.Box(previous.Node).Intersect(o.Box(outer)).Width() <= geometry.Rounding
		if sideBySide && previous.WarningReason == d.WarningReason && previous.Sample == d.Sample {
			previous.Peers, previous.Related = append(previous.Peers, d.Node), append(previous.Related, d.Related...)
			o.findingOf[outer] = last
			return
		}
	}
	o.findingOf[outer] = len(o.findings)
	o.report(d)
}

// isReported reports whether a node holds, or lies in, a box that has a finding.
func (o *check) isReported(id geometry.NodeID) bool {
	for outer := range o.findingOf {
		if o.AreNested(outer, id) {
			return true
		}
	}
	return false
}

func (o *check) culprit(outer geometry.NodeID, edge geometry.Edge) geometry.NodeID {
	return blame.Culprit(o.View, o.probe, outer, edge)
}

func (o *check) noun(id geometry.NodeID) string { return finding.Noun(o.Nodes[id]) }

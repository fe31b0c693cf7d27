package audits

import (
	"fmt"
	"math"

	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/content"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "content-squashed", Category: matrix.Content, Severity: Warning,
	Summary: "Text is pressed into a thin column, or an image or a square is out of shape.",
	Doc: "It finds three things. A sibling presses text into a column under 8 em wide and under a third of its row, for four lines\n" +
		"or more. An image is drawn more than 10% off its own aspect ratio. Or a flex container has shrunk a box that is declared\n" +
		"square by more than 20% on one axis.\n\n" +
		"It ignores table cells, equal columns, vertical writing, an `object-fit` that crops or contains, spacers, gradients, and\n" +
		"drawings with a `viewBox`. A column that is as thin at every viewport may be intentional, and is always a warning.\n" +
		"So is an SVG icon that keeps its shape, and has lost no more than a third of its size.",
	Hint: "let the row wrap, or give the text a min-width",
	Example: Example{
		Failing: `<div style="display: flex">
  <span style="width: 40px; height: 40px; background: teal"></span>
  <p>The driver left your parcel with the neighbour at number twelve, since nobody was at home when she rang.</p>
</div>`,
		Passing: `<div style="display: flex">
  <span style="flex: none; width: 40px; height: 40px; background: teal"></span>
  <p>The driver left your parcel with the neighbour at number twelve, since nobody was at home when she rang.</p>
</div>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.TextLines, contract.NaturalSizes, contract.Appearances},
	cells: plainOrVariant,
	check: checkContentSquashed,
})

const (
	minColumnEms   = 8
	minColumnLines = 4
	maxDistortion  = 0.10
	maxShrinking   = 0.20
	// Up to maxDrawingShrinking, an icon that keeps its shape does not look wrong.
	maxDrawingShrinking = 1.0 / 3
	// An image with no sharper change of colour than minDetail, out of 255, or no longer than spacerSize, has no shape to lose.
	minDetail  = 24
	spacerSize = 4
)

func checkContentSquashed(c *ruleContext) {
	p := c.content()
	candidates := thinColumns(c)
	for _, fact := range c.Facts {
		if fact.Kind == geometry.FactNaturalSize && len(fact.Values) == 2 && p.Counts(fact.Node) {
			candidates = append(candidates, distortedImage(c, fact.Node, geometry.Point(fact.Values))...)
		}
	}
	drafts := p.Confirm(candidates)
	candidates = nil
	for _, fact := range c.Facts {
		if fact.Kind == geometry.FactDeclaredSize && len(fact.Values) == 4 && !p.IsReported(fact.Node) {
			candidates = append(candidates, shrunkSquare(c, fact.Node, geometry.Point(fact.Values), geometry.Point(fact.Values[2:]))...)
		}
	}
	c.report(append(drafts, p.Confirm(candidates)...)...)
}

func thinColumns(c *ruleContext) (candidates []content.Candidate) {
	p := c.content()
	var columns []content.Column
	var nodes []geometry.NodeID
	for _, column := range p.Columns(minColumnLines, minColumnEms) {
		if column.Room < column.RowWidth/3 && !column.HasEqual {
			columns, nodes = append(columns, column), append(nodes, column.Text)
		}
	}
	p.LoadLineages(nodes...)
	for _, column := range columns {
		look := p.Appearance(column.Text)
		if look.Vertical || look.Turned || look.KeepsBreaks || !p.IsReadable(column.Text) || column.Room >= minColumnEms*look.FontSize || p.Appearance(column.Branch).Role == "cell" {
			continue
		}
		candidates = append(candidates, content.Candidate{Draft: finding.Draft{
			Node: column.Text, Related: []geometry.NodeID{column.Beside, column.Row}, Amount: minColumnEms*look.FontSize - column.Room, Unit: "px",
			Cause:    p.CauseKey(column.Row, "row"),
			Evidence: finding.Evidence{Label: "too narrow"},
			Message:  fmt.Sprintf("this text is pressed into a column %s wide and %d lines long", finding.Px(column.Room), column.Lines),
			Suspects: []blame.Suspect{blame.On(column.Beside, "width", "min-width", "white-space", "flex-basis"), blame.On(column.Row, "grid-template-columns", "display")},
			Comparison: &finding.Comparison{Nodes: []geometry.NodeID{column.Text}, IsRight: func(v *visibility.View, nodes []geometry.NodeID) bool {
				return v.Box(nodes[0]).Width() > 1.5*c.Box(column.Text).Width() || len(v.Lines(nodes[0])) < min(minColumnLines, len(c.Lines(column.Text)))
			}},
		}})
	}
	return candidates
}

func distortion(drawn, natural geometry.Point) float64 {
	return math.Abs(drawn[geometry.X]/drawn[geometry.Y]/(natural[geometry.X]/natural[geometry.Y]) - 1)
}

func distortedImage(c *ruleContext, id geometry.NodeID, natural geometry.Point) []content.Candidate {
	box := c.Box(id)
	if min(natural[geometry.X], natural[geometry.Y], content.Thickness(box)) <= spacerSize || distortion(geometry.Point{box.Width(), box.Height()}, natural) <= maxDistortion {
		return nil
	}
	return []content.Candidate{{
		Draft: finding.Draft{
			Node: id, Amount: 100 * distortion(geometry.Point{box.Width(), box.Height()}, natural), Unit: "%", Hint: "give it height: auto, or object-fit: cover",
			Suspects: []blame.Suspect{blame.On(id, "height", "max-width", "max-height", "width")}, Evidence: finding.Evidence{Label: "distorted"},
		},
		Test: func(d *finding.Draft) bool {
			picture, _ := probe.Ask(c.probe, contract.AskPicture, id)
			size := picture.Size
			// A length is rounded to a whole pixel, which puts a small image off its ratio.
			if min(size[geometry.X], size[geometry.Y]) <= spacerSize || distortion(size, natural) <= maxDistortion+1/min(size[geometry.X], size[geometry.Y]) ||
				picture.Read && min(picture.Detail[geometry.X], picture.Detail[geometry.Y]) < minDetail || c.content().Appearance(id).Opacity < 0.3 {
				return false
			}
			d.Amount = 100 * distortion(size, natural)
			d.Message = fmt.Sprintf("this image is drawn at %g×%g, which is %s%% off the aspect ratio of its %g×%g file",
				size[geometry.X], size[geometry.Y], finding.Number(d.Amount), natural[geometry.X], natural[geometry.Y])
			if picture.Vector && !picture.Read {
				d.WarningReason = "its file could not be read, and a drawing may keep its own shape"
			} else if c.Is(id, geometry.Ornament) && c.Is(id, geometry.OutOfFlow) {
				d.WarningReason = "it may be a background"
			}
			return true
		},
	}}
}

func shrunkSquare(c *ruleContext, id geometry.NodeID, declared, used geometry.Point) []content.Candidate {
	p := c.content()
	short, long := min(used[geometry.X], used[geometry.Y]), max(used[geometry.X], used[geometry.Y])
	shrunk := 1 - short/long
	if declared[geometry.X] != declared[geometry.Y] || long == 0 || shrunk <= maxShrinking || long-short <= content.Tolerance || p.IsLeftOut(id) || !p.Counts(c.Nodes[id].Parent) {
		return nil
	}
	return []content.Candidate{{
		Draft: finding.Draft{
			Node: id, Amount: 100 * shrunk, Unit: "%", Hint: "give it flex-shrink: 0", Suspects: []blame.Suspect{blame.On(c.Nodes[id].Parent, "display")},
			Message:  fmt.Sprintf("this box is declared square, and has been shrunk to %s×%s", finding.Number(used[geometry.X]), finding.Number(used[geometry.Y])),
			Evidence: finding.Evidence{Label: "shrunk"},
		},
		Test: func(d *finding.Draft) bool {
			look := p.Appearance(id)
			if look.Drawing && !look.Outlined && shrunk <= maxDrawingShrinking {
				d.WarningReason = "its icon keeps its shape, and is only a little smaller"
			}
			return look.Opacity > 0 && look.Paints()
		},
	}}
}

package audits

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "decorative-parity", Category: matrix.Proportion, Severity: Error,
	Summary: "Decoratives in one row differ in width by more than 12%.",
	Doc: `At rest, two decoratives of one container whose vertical spans overlap differ in width by more than 12% of the wider.
A decorative and its own descendant are never a pair.`,
	Hint:  "give the shapes of one row one width, or widths that scale together",
	Needs: needsDecoratives,
	check: checkDecorativeParity,
})

const widestDifference = 0.12

// checkDecorativeParity reports, for each run of shapes whose spans chain together, its most unequal pair.
func checkDecorativeParity(s *scene) {
	for _, group := range s.byContainer() {
		slices.SortStableFunc(group, func(a, b nodeID) int { return cmp.Compare(s.box(a)[geometry.Y].Lo, s.box(b)[geometry.Y].Lo) })
		for len(group) > 0 {
			length, bottom := 1, s.box(group[0])[geometry.Y].Hi
			for ; length < len(group) && s.box(group[length])[geometry.Y].Lo < bottom-grain; length++ {
				bottom = max(bottom, s.box(group[length])[geometry.Y].Hi)
			}
			s.checkRow(group[:length])
			group = group[length:]
		}
	}
}

// checkRow goes from the widest down, and pairs each with the narrowest, so it ends at once when all are alike.
func (s *scene) checkRow(row []nodeID) {
	width := func(id nodeID) float64 { return s.box(id).Width() }
	slices.SortFunc(row, func(a, b nodeID) int { return cmp.Or(cmp.Compare(width(b), width(a)), cmp.Compare(a, b)) })
	var f fault
	var involved []nodeID
	for _, wide := range row {
		for _, narrow := range slices.Backward(row) {
			gap := width(wide) - width(narrow)
			if gap <= widestDifference*width(wide)+grain || len(involved) > 2*mostRelated {
				break
			}
			if s.box(wide)[geometry.Y].Intersect(s.box(narrow)[geometry.Y]).Len() <= grain || s.areKin(wide, narrow) {
				continue
			}
			involved = append(involved, wide, narrow)
			if share := gap / width(wide); 100*share > f.amount {
				f = fault{node: narrow, amount: 100 * share, unit: "%", suspects: []suspect{suspecting(narrow, "width"), suspecting(wide, "width")}}
				f.message = fmt.Sprintf("this shape is %s wide beside one of %s, a difference of %s; the limit is 12%%",
					px(width(narrow)), px(width(wide)), percent(share, widestDifference))
			}
		}
	}
	if len(involved) > 0 {
		f.peers = involved
		s.report(f)
	}
}

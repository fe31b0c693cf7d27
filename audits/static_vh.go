package audits

import (
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/cssaudit"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "static-vh", Category: matrix.Overlap, Severity: Error,
	Summary: "An element's height is 100vh, which runs under a phone's URL bar.",
	Doc: "On a phone row, the declaration that wins a shown element's `height` is `100vh`: alone, in `calc()` or through\n" +
		"`var()`. `100vh` followed by `100dvh` passes, and the reverse order fails. `min-height` passes, and so does a box with\n" +
		"no text or control in it. An element that is off screen draws a warning.\n\nA comment `/* allowed-by:<spec-ref> */` on the declaration's line exempts it.",
	Hint:    cssaudit.StaticVHHint,
	Needs:   []contract.Capability{contract.Inspection, contract.Declarations},
	applies: onPlainPhone,
	check: func(s *scene) {
		s.checkDeclared(slices.Collect(s.drawn(geometry.ViewportHeight)), "height", s.judgeHeight)
	},
})

func (s *scene) judgeHeight(id nodeID, height *contract.Declaration, env cssaudit.Env) (*fault, error) {
	if static, err := cssaudit.IsStaticVH(height.Value, env); !static || s.is(id, geometry.Inline) || s.isBackdrop(id) {
		return nil, err
	}
	f := fault{message: "its height is " + height.Value + ", which does not shrink by the 56 px that the URL bar takes"}
	if !s.isShown(id) {
		f.doubt = "it is out of sight in this state"
	}
	return &f, nil
}

// isBackdrop reports whether a box has nothing in it that the URL bar could hide. A frame holds a page of its own.
func (s *scene) isBackdrop(id nodeID) bool {
	return !slices.ContainsFunc(s.Nodes[id:s.After(id)], func(node geometry.Node) bool { return node.Is(geometry.Text | geometry.Control | geometry.Opaque) })
}

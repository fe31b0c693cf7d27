package audits

import (
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "safe-area-without-cover", Category: matrix.Overlap, Severity: Warning,
	Summary: "The page reads the safe area's insets, which are always 0 for it.",
	Doc: "The page's styles use `env(safe-area-inset-*)`, and its viewport meta tag lacks `viewport-fit=cover`. The browser\n" +
		"then keeps the page inside the insets and reports them as 0, so those styles do nothing.",
	Hint:    "add viewport-fit=cover to the viewport meta tag, or drop the env() values",
	Needs:   []contract.Capability{contract.ViewportMeta},
	applies: onPlainPhone,
	check: func(s *scene) {
		if fit := s.measurement.Fit; fit.UsesSafeArea && !fit.Cover {
			s.report(fault{node: root, message: "the page uses env(safe-area-inset-*) without viewport-fit=cover, so every inset is 0"})
		}
	},
})

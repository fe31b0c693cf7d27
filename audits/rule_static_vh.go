package audits

import (
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/cssaudit"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "static-vh", Category: matrix.Overlap, Severity: Error,
	Summary: "An element's height is 100vh, which runs under a phone's URL bar.",
	Doc: "On a phone, the declaration that sets a visible element's `height` is `100vh`: alone, in `calc()` or through\n" +
		"`var()`. `100vh` followed by `100dvh` passes, and the reverse order fails. `min-height` passes, and so does a box with\n" +
		"no text or control in it. An element that is off screen is a warning.\n\nA comment `/* allowed-by:<spec-ref> */` on the declaration's line exempts it.\n\n" +
		"Its findings point to `specs/app-layout/safe-area.kmd § Web`, which is Koder's own spec. To name your team's document\n" +
		"instead, set `safe-area-spec` in `koder.toml`.",
	Hint: cssaudit.WithSpec(cssaudit.StaticVHHint, ""),
	Example: Example{
		Failing: `<style>main { height: 100vh }</style>
<main>Welcome</main>`,
		Passing: `<style>main { height: 100vh; height: 100dvh }</style>
<main>Welcome</main>`,
	},
	Needs: []contract.Capability{contract.Inspection, contract.Declarations},
	cells: plainPhone,
	check: checkStaticVH,
})

const urlBarHeight = 56

func checkStaticVH(c *ruleContext) {
	hint := cssaudit.StaticVHHint
	if spec := c.options.SafeAreaSpec; spec != nil {
		hint = cssaudit.WithSpec(hint, *spec)
	}
	c.checkDeclared(slices.Collect(c.Drawn(geometry.ViewportHeight)), "height", func(id geometry.NodeID, height string, env cssaudit.Env) (*finding.Draft, error) {
		// The URL bar can hide nothing of an empty backdrop. A frame holds a page of its own.
		if static, err := cssaudit.IsStaticVH(height, env); !static || c.Is(id, geometry.Inline) || !c.HoldsAny(id, geometry.Text|geometry.Control|geometry.Opaque) {
			return nil, err
		}
		box := c.Box(id)
		d := finding.Draft{
			Message: "its height is " + height + ", which does not shrink by the " + finding.Px(urlBarHeight) + " that the URL bar takes",
			Hint:    hint, Amount: urlBarHeight, Unit: "px",
			Evidence: finding.Evidence{
				Edge: geometry.Bottom, By: urlBarHeight, URLBar: urlBarHeight, Label: "too tall",
				At: &geometry.Point{box[geometry.X].Lo, c.Page.Height() - box.Height()},
			},
		}
		if !c.IsShown(id) {
			d.WarningReason = "it is out of sight in this state"
		}
		return &d, nil
	})
}

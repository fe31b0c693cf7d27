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
	ID: "clamp-floor", Category: matrix.Proportion, Severity: Error,
	Summary: "A decorative is stuck at the minimum of its clamp(), and has stopped scaling.",
	Doc: "Its `width: clamp(MIN, PREFERRED, MAX)` has a viewport-relative `PREFERRED` that is below `MIN` at 360 px wide.\n" +
		"`max(MIN, PREFERRED)` counts too. A wider viewport reports it only if the same declaration is at its minimum there.\n" +
		"The figure for each viewport is `MIN` less `PREFERRED` at that width.\n\n" +
		"A comment `/* allowed-by:<spec-ref> */` on the declaration's line exempts it.",
	Hint: "lower the floor to the preferred value at 360 px",
	Example: Example{
		Failing: `<style>.blob { width: clamp(110px, 20vw, 300px); height: 60px; margin: 40px; background: teal }</style>
<div class="blob" data-kds-decorative="true"></div>`,
		Passing: `<style>.blob { width: clamp(64px, 20vw, 300px); height: 60px; margin: 40px; background: teal }</style>
<div class="blob" data-kds-decorative="true"></div>`,
	},
	Needs: []contract.Capability{contract.Decoratives, contract.Inspection, contract.Declarations},
	cells: plainCompact,
	check: func(c *ruleContext) {
		c.checkDeclared(slices.Collect(c.Drawn(geometry.BoundedWidth)), "width", judgeFloor)
	},
})

// The viewport at which a floor must not win.
const floorWidth, floorHeight = 360, 800

// judgeFloor needs the floor to win at this viewport too, since a media query may keep the declaration from narrower ones.
func judgeFloor(_ geometry.NodeID, width string, env cssaudit.Env) (*finding.Draft, error) {
	here, stuck, err := cssaudit.StuckFloor(width, env)
	if !stuck {
		return nil, err
	}
	env.Width, env.Height = floorWidth, floorHeight
	floor, stuck, err := cssaudit.StuckFloor(width, env)
	if !stuck {
		return nil, err
	}
	excess := here.Min - here.Preferred
	return &finding.Draft{
		Message: floor.Message(env), Hint: floor.Hint(), Amount: excess, Unit: "px",
		Evidence: finding.Evidence{Edge: geometry.Right, By: excess, Label: "too wide"},
	}, nil
}

package audits

import (
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/cssaudit"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "clamp-floor", Category: matrix.Proportion, Severity: Error,
	Summary: "A decorative sits on its clamp() floor, and has stopped scaling.",
	Doc: "Its `width: clamp(MIN, PREFERRED, MAX)` has a viewport-relative `PREFERRED` that is below `MIN` at 360 px wide. The\n" +
		"`max(MIN, PREFERRED)` spelling counts too. A wider row reports it only if the same declaration is on its floor there.\n\n" +
		"A comment `/* allowed-by:<spec-ref> */` on the declaration's line exempts it.",
	Hint:  "lower the floor to the preferred value at 360 px",
	Needs: []contract.Capability{contract.Decoratives, contract.Inspection, contract.Declarations},
	check: func(s *scene) {
		s.checkDeclared(slices.Collect(s.drawn(geometry.BoundedWidth)), "width", judgeFloor)
	},
})

// The viewport at which a floor must not win.
const floorWidth, floorHeight = 360, 800

// judgeFloor needs the floor to win on this row too, since a media query may keep the declaration from narrower ones.
func judgeFloor(_ nodeID, width *contract.Declaration, env cssaudit.Env) (*fault, error) {
	if _, stuck, err := cssaudit.StuckFloor(width.Value, env); !stuck {
		return nil, err
	}
	env.Width, env.Height = floorWidth, floorHeight
	floor, stuck, err := cssaudit.StuckFloor(width.Value, env)
	if !stuck {
		return nil, err
	}
	return &fault{message: floor.Message(env), hint: floor.Hint(), amount: floor.Min - floor.Preferred, unit: "px"}, nil
}

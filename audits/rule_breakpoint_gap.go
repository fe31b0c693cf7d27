package audits

import (
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var breakpointGap = register(Rule{
	ID: "breakpoint-gap", Category: matrix.Content, Severity: Warning,
	Summary: "At the edge of a media query, both versions of something show, or neither does.",
	Doc: "Two media queries leave one or two widths to both layouts or to neither, as `max-width: 768px` and `min-width: 768px`\n" +
		"do. At those widths, the text and controls that show match neither the width below nor the width above.\n\n" +
		"It is checked in the default state, at the widths that the page's own media queries name, whichever viewports you choose.\n" +
		"Container queries and fractions of a pixel are not checked.",
	Hint: "make one query the exact opposite of the other, as in (width < 768px) and (width >= 768px)",
	Example: Example{
		Failing: `<style>@media (max-width: 700px) { nav { display: none } } @media (min-width: 700px) { button { display: none } }</style>
<h1>Garage</h1><nav><a href="/vans">Vans</a></nav><button>Menu</button>`,
		Passing: `<style>@media (width < 700px) { nav { display: none } } @media (width >= 700px) { button { display: none } }</style>
<h1>Garage</h1><nav><a href="/vans">Vans</a></nav><button>Menu</button>`,
	},
	Needs: []contract.Capability{contract.Breakpoints},
	cells: matrix.Cell.Plain,
	// The check only names the seams. Judge.Seam measures them.
	check: func(c *ruleContext) {
		steps := c.FactOf(geometry.Root, geometry.FactBreakpoints)
		for i := 1; i < len(steps); i++ {
			if from, to := int(steps[i-1]), int(steps[i])-1; to-from < 2 && from > minScreenWidth && to < maxScreenWidth {
				c.verdict.Seams = append(c.verdict.Seams, Seam{from, to})
			}
		}
	},
})

// The widths between which a seam matters.
const minScreenWidth, maxScreenWidth = 240, 4000

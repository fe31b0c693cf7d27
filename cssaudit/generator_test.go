package cssaudit_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
)

// generator draws random CSS.
type generator struct{ *rand.Rand }

func draw(count int, one func() string) []string {
	drawn := make([]string, count)
	for i := range drawn {
		drawn[i] = one()
	}
	return drawn
}

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) several(most int, separator string, one func() string) string {
	return strings.Join(draw(1+g.IntN(most), one), separator)
}

// number is above zero and at most the limit.
func (g generator) number(limit int) string {
	return strconv.FormatFloat(float64(1+g.IntN(limit*100))/100, 'f', -1, 64)
}

// function never leaves a comparison with a single argument: Chromium 156 reads a - max(b + c) as a - b + c.
func (g generator) function(depth int) string {
	sum := func() string { return g.sum(depth - 1) }
	switch g.IntN(4) {
	case 0:
		return "calc(" + sum() + ")"
	case 1:
		return g.pick("min(", "max(", "MAX(") + sum() + ", " + g.several(2, ", ", sum) + ")"
	}
	bounds := []string{sum(), sum()}
	if g.IntN(4) == 0 {
		bounds[g.IntN(2)] = "none"
	}
	return fmt.Sprintf("clamp(%s,%s, %s)", bounds[0], sum(), bounds[1])
}

func (g generator) sum(depth int) string {
	sum := g.product(depth)
	for range g.IntN(3) {
		sum += g.pick(" + ", " + ", " - ") + g.product(depth)
	}
	return sum
}

func (g generator) product(depth int) string {
	length := g.length(depth)
	return g.pick(length, length, length+" * "+g.number(3), g.number(3)+"*"+length, length+"/"+strconv.Itoa(1+g.IntN(7)))
}

func (g generator) length(depth int) string {
	switch kind := g.IntN(10); {
	case kind < 2 && depth > 0:
		return g.function(depth)
	case kind == 2 && depth > 0:
		return "(" + g.sum(depth-1) + ")"
	case kind == 3:
		return g.pick("var(--a)", "var(--b, 1px)", "var(--none, 7vh)", "var(--none, var(--b))", "1e1px", ".5in", "+2PX")
	}
	return g.pick("", "", "", "-") + g.number(40) +
		g.pick("px", "px", "rem", "em", "vw", "vw", "vh", "vmin", "vmax", "vi", "vb", "dvw", "svh", "lvmin", "pt", "pc", "cm", "mm", "Q")
}

func (g generator) mediaList() string {
	return g.several(2, ", ", func() string {
		kind := g.pick("screen", "print", "all", "only screen", "not print", "not screen", "SCREEN", "tv")
		return g.pick(g.mediaCondition(2), g.mediaCondition(1), kind, kind+" and "+g.mediaFeature(), kind+" "+g.mediaFeature())
	})
}

func (g generator) mediaCondition(depth int) string {
	if depth == 0 {
		return g.mediaFeature()
	}
	operand := func() string { return g.pick(g.mediaFeature(), "("+g.mediaCondition(depth-1)+")") }
	return g.pick("not "+operand(), g.several(3, " and ", operand), g.several(3, " or ", operand))
}

func (g generator) mediaFeature() string {
	side := g.pick("width", "height")
	length := func() string {
		return g.pick("0", "359px", "360px", "361px", "22.5em", "50rem", "799.5px", "calc(400px * 2)")
	}
	sign := func() string { return g.pick(" < ", "<=", " > ", " >= ", " = ") }
	return "(" + g.pick(
		g.pick("min-", "max-", "")+side+": "+length(),
		side+sign()+length(),
		length()+sign()+side,
		length()+g.pick(" < ", " <= ")+side+g.pick(" < ", " <= ")+length(),
		"orientation: "+g.pick("portrait", "landscape"),
		g.pick("min-", "max-")+"aspect-ratio: "+g.pick("1", "9/20", "20 / 9", "3/4"),
		side,
	) + ")"
}

func (g generator) group() string {
	return g.pick("@layer a", "@layer b", "@layer a.b", "@layer", "@media (min-width: 600px)", "@media (max-width: 599px)",
		"@supports (height: 1dvh)", "@supports not (height: 1dvh)", "@supports (height: 1foo)")
}

func (g generator) rules(depth int) string {
	return g.several(4, "\n", func() string {
		switch kind := g.IntN(20); {
		case kind == 0:
			return g.pick(";", "}", "color: red;", "@layer b, a;", "// note", "<!--", "/*", "@unknown x;", "@import url(", ".other {")
		case kind < 7 && depth > 0:
			return g.group() + " { " + g.rules(depth-1) + " }"
		}
		selector := g.pick(".box", ".box", ".box", ".box", "body .box", ".other", ".other, .box", ".box,", ".box, .5x", ".box, a >")
		return selector + " { " + g.declarations(depth) + " }"
	})
}

func (g generator) declarations(depth int) string {
	return g.several(3, " ", func() string {
		switch kind := g.IntN(12); {
		case kind == 0:
			return g.pick("color red;", "color: red", "*zoom: 1;", "content: 'a\n", "--x: { a: b; }", "top: calc(1px;", "top: 1px);", ";",
				"background: url(a b);", ".other { height: 5px }", "a:hover { top: 0 }", "height: 5px !x;", "content: '}';", "top: [;];")
		case kind == 1 && depth > 0:
			return g.pick("&", g.group()) + " { " + g.declarations(depth-1) + " }"
		}
		return g.pick("height", "height", "block-size", "HEIGHT") + ": " +
			g.pick("100vh", "100vh", "100vh", "calc(50vh * 2)", "5px", "auto", "10dvh", "5", "-5px", "5foo") + g.pick("", "", "", " !important") + ";"
	})
}

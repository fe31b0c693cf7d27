package cssaudit_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"github.com/koder-dev/koder-audit/cssaudit"
)

// BenchmarkAgainstLexer reports x-lexer: the time of a whole audit over that of the bare lexer, on the same 10 MB.
func BenchmarkAgainstLexer(b *testing.B) {
	text := largeSheet(10 << 20)
	phones := []cssaudit.Viewport{portrait, {Name: "390", Width: 390, Height: 844}, {Name: "412", Width: 412, Height: 915}, landscape}
	for _, c := range []struct {
		rule     string
		newAudit func() *cssaudit.Audit
	}{
		{"clamp-floor", audits["clamp-floor"]},
		{"static-vh", func() *cssaudit.Audit { return cssaudit.NewStaticVH(phones...) }},
	} {
		b.Run(c.rule, func(b *testing.B) {
			var lexing, auditing time.Duration
			var result cssaudit.Result
			for b.Loop() {
				lexing += timed(func() {
					lexer := css.NewLexer(parse.NewInputString(text))
					for kind, _ := lexer.Next(); kind != css.ErrorToken; {
						kind, _ = lexer.Next()
					}
				})
				auditing += timed(func() { result = judgeText(b, c.newAudit(), "large.css", text) })
			}
			b.ReportMetric(auditing.Seconds()/lexing.Seconds(), "x-lexer")
			b.ReportMetric(float64(len(result.Findings)), "findings")
			b.ReportMetric(float64(auditing.Nanoseconds())/float64(b.N), "ns/op")
		})
	}
}

// timed runs the garbage collector first, so that neither side pays for the other's garbage.
func timed(work func()) time.Duration {
	runtime.GC()
	start := time.Now()
	work()
	return time.Since(start)
}

// largeSheet is shaped like a framework, but with far more to judge: one rule in twenty has a clamp() width, and
// one in fifty a height of 100vh.
func largeSheet(size int) string {
	g := generator{rand.New(rand.NewPCG(1, 1))}
	var sheet strings.Builder
	sheet.WriteString(":root { --least: 4rem; --gap: 1rem; --ink: #123; }\n")
	for i := 0; sheet.Len() < size; i++ {
		var sizing string
		switch kind := g.IntN(100); {
		case kind < 5:
			sizing = fmt.Sprintf("width: clamp(%s, %dvw, 30rem);", g.pick("var(--least)", "3rem", g.number(90)+"px"), 10+g.IntN(40))
		case kind < 7:
			sizing = "height: 100vh;" + g.pick("", " height: 100dvh;")
		case kind < 30:
			sizing = g.pick("width: ", "height: ", "font-size: ") + g.pick("100%", g.number(40)+"rem", "var(--gap)") + ";"
		case kind < 45:
			sizing = fmt.Sprintf("--part-%d: %spx;", g.IntN(500), g.number(40))
		}
		rule := fmt.Sprintf(".block-%d%s {\n  %s\n  %s\n}\n", i, g.pick("", "", ":hover", " > .item", " a, .other"), sizing,
			g.several(6, "\n  ", func() string {
				return g.pick("display: flex;", "color: var(--ink);", "margin: 0 auto;", "padding: 0.5rem 1rem !important;",
					"border: 1px solid rgba(0, 0, 0, 0.125);", "transition: opacity 0.15s ease-in-out;", "/* a note */")
			}))
		if g.IntN(8) == 0 {
			rule = "@media (min-width: " + g.pick("320px", "768px", "1200px") + ") {\n" + rule + "}\n"
		}
		sheet.WriteString(rule)
	}
	return sheet.String()
}

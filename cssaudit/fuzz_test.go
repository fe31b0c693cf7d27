package cssaudit_test

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/koder-dev/koder-audit/cssaudit"
)

func FuzzEvaluator(f *testing.F) {
	g := generator{rand.New(rand.NewPCG(1, 1))}
	for range 20 {
		f.Add(g.function(1), g.sum(0))
	}
	f.Add("calc(var(--a) * 100 - env(x))", "1vh")
	f.Fuzz(func(t *testing.T, value, variable string) {
		env := cssaudit.Env{Width: 360, Height: 800, FontSize: 20, RootFontSize: 16, Var: variables(map[string]string{"--a": variable})}
		if px, err := cssaudit.Length(value, env); err == nil && (math.IsNaN(px) || math.IsInf(px, 0)) {
			t.Errorf("the length is %v", px)
		}
		if floor, stuck, err := cssaudit.StuckFloor(value, env); stuck && (err != nil || floor.Min <= floor.Preferred) {
			t.Errorf("stuck on %+v, with error %v", floor, err)
		}
		if static, err := cssaudit.IsStaticVH(value, env); static && err != nil {
			t.Errorf("static, with error %v", err)
		}
	})
}

func FuzzSheet(f *testing.F) {
	extensions := []string{".css", ".html", ".vue", ".svelte", ".templ", ".tsx"}
	for _, path := range append(glob(f, "testdata", "clamp-floor"), glob(f, "testdata", "static-vh")...) {
		for kind, extension := range extensions {
			if filepath.Ext(path) == extension {
				f.Add(uint8(kind), readFile(f, path))
			}
		}
	}
	f.Fuzz(func(t *testing.T, kind uint8, text string) {
		for _, newAudit := range audits {
			audit := newAudit()
			if audit.Add(t.Context(), "a"+extensions[int(kind)%len(extensions)], strings.NewReader(text)) != nil {
				continue
			}
			results, err := audit.Judge(t.Context())
			if err != nil || results[0].Judged < 0 {
				t.Fatalf("got %+v, %v", results, err)
			}
			lines := 1 + strings.Count(text, "\n") + strings.Count(text, "\r")
			for _, found := range results[0].Findings {
				if found.Line < 1 || found.Line > lines || found.Column < 1 || found.Message == "" || !utf8.ValidString(describe(found)) {
					t.Errorf("in %d lines, found %+v", lines, found)
				}
			}
		}
	})
}

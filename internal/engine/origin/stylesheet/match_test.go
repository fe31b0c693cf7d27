package stylesheet_test

import (
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/engine/origin/stylesheet"
)

// In each source, ^ marks the declaration that the last generated one was made from. With no mark, none is certain.
func TestFind(t *testing.T) {
	for name, each := range map[string]struct {
		file, generated string
		sources         []string
	}{
		"nesting":           {"a.scss", ".a__b>p{width:1px}", []string{".a { width: 1px; &__b { > p { ^width: 1px } } }"}},
		"a media query":     {"a.scss", "@media (width<=500px){.a{width:2px}}", []string{".a { width: $a; @media (max-width: 500px) { ^width: $b } }"}},
		"no media query":    {"a.scss", ".a{width:2px}", []string{".a { ^width: $a; @include phone { width: 2px } }"}},
		"two unknown ones":  {"a.scss", "@media (width<=500px){.a{width:2px}}", []string{".a { @include phone { width: $a } @include tablet { width: $b } }"}},
		"the later of two":  {"a.css", ".a{width:1px}", []string{".a { width: 1px } /* } */ .a { background: url(a;b); ^width: 1px !important }"}},
		"another value":     {"a.css", ".a{width:1px}", []string{".a { width: 2px }"}},
		"a utility's layer": {"a.css", "@layer utilities{.flex{display:flex}}", []string{".flex { display: flex }"}},
		"a CSS module":      {"a.module.css", "._box_1x2ab_3{width:0}", []string{".boxes { width: 0 } .box { ^width: 0px }"}},
		"Svelte's scope":    {"A.svelte", ".a.svelte-1s7zazm p:where(.svelte-1s7zazm){width:1px}", []string{"<p>{a}</p><style>.a p { ^width: 1px }</style>"}},
		"two components":    {"a.scss", ".a{color:red;width:1px}", []string{".a { height: 0; width: 1px }", ".a { color: red; ^width: $a }"}},
		"two twins":         {"a.css", ".a{width:1px}", []string{".a { width: 1px }", ".a { width: 1px }"}},
	} {
		var sheets []*stylesheet.Sheet
		want := [2]int{-1, -1}
		for i, source := range each.sources {
			if at := strings.Index(source, "^"); at >= 0 {
				want = [2]int{i, at}
			}
			sheets = append(sheets, stylesheet.Parse(each.file, strings.Replace(source, "^", "", 1)))
		}
		generated, got := stylesheet.Parse(".css", each.generated).Declarations, [2]int{-1, -1}
		if match, found := stylesheet.Find(generated[len(generated)-1], sheets...); found {
			got = [2]int{match.Sheet, match.Offset}
		}
		if got != want {
			t.Errorf("%s: the sheet and offset are %v, want %v", name, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`.a { &:b, c { width: #{$a} "\"" url(;) } } // c`)
	f.Fuzz(func(t *testing.T, text string) {
		sheet := stylesheet.Parse("a.module.scss", text)
		for _, each := range sheet.Declarations {
			if match, found := stylesheet.Find(each, sheet); found && match.Name != each.Name {
				t.Errorf("%s was matched with %s", each.Name, match.Name)
			}
		}
	})
}

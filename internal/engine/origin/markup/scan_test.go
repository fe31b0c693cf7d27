package markup_test

import (
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/engine/origin/markup"
)

var samples = []struct{ file, text, want string }{
	{"a.jsx", "const a = b <c, d = '<e>', f = /<g>'/; // <h>\nreturn <p>It's {i < j ? <k/> : `<l>${<m/>}`}</p>", "p p>k p>m"},
	{"a.tsx", "const f = <T,>(a: List<T>) => <List<T> /* } */ row={() => <Row {...a} className='x y' />} />", "List List>Row.x.y"},
	{"a.tsx", "let f: <T>(a: T) => T; export default () => <><b/></>", " >b"},
	{"a.vue", "<script>a = '<b>'</script><template><p v-if='a > b' class='x' :class='y'>{{ a <b }}<br><i/></p></template>", "script template template>p.x p>br p>i"},
	{"a.svelte", "{#if a <b}<p class=\"x y-{z} {a ? \"b\" : 1}\" on:click={() => a > b}>It's</p>{/if}<A.B {c} />", "p.x A.B"},
	{"a.html", "<!-- <a> --><TITLE><b></TITLE><P CLASS=x>{<i>", "title p.x p>i"},
}

func TestScanFindsTagsAndNothingThatLooksLikeOne(t *testing.T) {
	for _, each := range samples {
		var got []string
		for _, tag := range markup.Scan(each.file, each.text) {
			name := strings.Join(append([]string{tag.Name}, tag.FixedClasses()...), ".")
			if tag.Parent != nil {
				name = tag.Parent.Name + ">" + name
			}
			got = append(got, name)
		}
		if strings.Join(got, " ") != each.want {
			t.Errorf("%s has the tags %q, want %s", each.text, got, each.want)
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, each := range samples {
		f.Add(each.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, file := range []string{"a.jsx", "a.vue", "a.svelte", "a.html"} {
			for _, tag := range markup.Scan(file, text) {
				if text[tag.Offset] != '<' {
					t.Errorf("in %s, the tag %s starts at %d", file, tag.Name, tag.Offset)
				}
			}
		}
	})
}

package sourcemap_test

import (
	"fmt"
	"testing"

	"github.com/koder-dev/koder-audit/internal/engine/origin/sourcemap"
)

func TestAMappingEndsWithItsLineOrAtCodeWithNoSource(t *testing.T) {
	parsed, err := sourcemap.Parse([]byte(`{"sections": [
		{"offset": {"line": 0, "column": 0}, "map": {"sourceRoot": "src", "sources": ["a.js"], "mappings": "AAgBE,I,IAAD;;EAAA"}},
		{"offset": {"line": 2, "column": 10}, "map": {"sources": ["b.js"], "mappings": "AAAA;AACA"}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[[2]int]string{
		{1, 4}: "src/a.js {17 3}", {1, 5}: "", {1, 99}: "src/a.js {17 2}", {2, 1}: "", {3, 2}: "", {3, 3}: "src/a.js {17 2}",
		{3, 11}: "b.js {1 1}", {4, 1}: "b.js {2 1}",
	} {
		got := ""
		if mapping := parsed.At(sourcemap.Position{Line: at[0], Column: at[1]}); mapping.Source != nil {
			got = fmt.Sprint(mapping.Source.Name, " ", mapping.Position)
		}
		if got != want {
			t.Errorf("%v maps to %q, want %q", at, got, want)
		}
	}
}

func TestBrokenMappingsAreRefused(t *testing.T) {
	for _, mappings := range []string{"AA", "ACAA", "ADAA", "AAAg", "A!AA", "gggggggggA"} {
		if _, err := sourcemap.Parse([]byte(`{"sources": ["a.js"], "mappings": "` + mappings + `"}`)); err == nil {
			t.Errorf("%q was accepted", mappings)
		}
	}
}

func TestColumnsAreUTF16Units(t *testing.T) {
	const text = "a\n😀é width"
	at := sourcemap.PositionOf(text, len(text)-len("width"))
	if at != (sourcemap.Position{Line: 2, Column: 5}) || text[at.Offset(text):] != "width" {
		t.Errorf("the word is at %v", at)
	}
}

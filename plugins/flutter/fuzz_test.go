package flutter

import (
	"os"
	"strings"
	"testing"
)

func FuzzParse(f *testing.F) {
	for _, name := range []string{"../../internal/cli/overflowcli/samples/flutter.txt", "testdata/semantics.txt"} {
		text, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if dump, err := parse(text); err == nil && len(dump.Windows) == 0 {
			t.Error("a dump with nothing in it was accepted")
		}
	})
}

func TestNoCutGoesUnnoticed(t *testing.T) {
	for name, needed := range map[string]string{"../../internal/cli/overflowcli/samples/flutter.txt": "120.0, 48.0)", "testdata/semantics.txt": "5048.0)"} {
		text, _ := os.ReadFile(name)
		for length := range strings.Index(string(text), needed) + len(needed) {
			if _, err := parse(string(text[:length])); err == nil {
				t.Fatalf("%s is accepted when it ends in %q", name, text[max(0, length-30):length])
			}
		}
	}
}

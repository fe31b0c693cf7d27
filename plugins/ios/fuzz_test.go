package ios

import (
	"os"
	"testing"
)

func FuzzParse(f *testing.F) {
	for _, name := range []string{"../../internal/cli/overflowcli/samples/ios.xml"} {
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

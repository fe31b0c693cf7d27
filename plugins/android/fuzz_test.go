package android

import (
	"os"
	"testing"
)

func FuzzParse(f *testing.F) {
	for _, name := range []string{"../../internal/cli/overflowcli/samples/android.xml"} {
		text, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		dumpsys, _ := os.ReadFile("../../internal/cli/overflowcli/samples/android.dumpsys.txt")
		f.Add(string(text), string(dumpsys))
	}
	f.Fuzz(func(t *testing.T, text, dumpsys string) {
		if dump, err := parse(text, dumpsys, nil); err == nil && len(dump.Windows) == 0 {
			t.Error("a dump with nothing in it was accepted")
		}
	})
}

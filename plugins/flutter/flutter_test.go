package flutter_test

import (
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/plugins/internal/nativetest"
)

func TestMain(m *testing.M) { clitest.Main(m) }

func TestDumps(t *testing.T) {
	render, semantics := nativetest.Read(t, "../../internal/cli/overflowcli/samples/flutter.txt"), nativetest.Read(t, "testdata/semantics.txt")
	transformed := func(firstRow string) string {
		return nativetest.Edit(t, render, "   │ size: Size(393.0, 852.0)\n", "   │ size: Size(393.0, 852.0)\n   │ transform matrix:\n   │   [0] "+firstRow+
			"\n   │   [1] 0.0,1.0,0.0,0.0\n   │   [2] 0.0,0.0,1.0,0.0\n   │   [3] 0.0,0.0,0.0,1.0\n")
	}
	const open = "; scroll-dead-zone?"
	for text, want := range map[string]string{
		render: open[2:],
		"\ufeff```\r\n" + strings.ReplaceAll("flutter: "+render, "\n", "\r\nflutter: ") + "\r\n```":              open[2:],
		nativetest.Edit(t, render, "16.0, 130.0", "16.0, 804.0"):                                                 "control-under-chrome TextButton#save 22" + open,
		nativetest.Edit(t, render, "16.0, 130.0", "303.0, 130.0"):                                                "viewport-overflow TextButton#save 30; no-scroll TextButton#save 30; unreachable-control TextButton#save 30" + open,
		nativetest.Edit(t, nativetest.Edit(t, render, "16.0, 130.0", "303.0, 130.0"), "child 2:", "offstage 1:"): open[2:],
		transformed("1.0,0.0,0.0,-393.0"):                                                                        "",
		transformed("0.5,0.0,0.0,0.0"):                                                                           "?",
		semantics:                                                                                                "?",
		nativetest.Edit(t, semantics, "20.0, 0.0, 140.0, 48.0", "20.0, 766.3, 140.0, 814.3"):                     "control-under-chrome Button[Save actions: scrollUp] 22; ?",
		nativetest.Edit(t, semantics, "│ actions: scrollUp", "│ actions: scrollDown"):                            "control-under-chrome Button[Last] 22; ?",
	} {
		if got := nativetest.Audit("flutter", nativetest.Write(t, text), "insets=59,0,34,0"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	render := nativetest.Read(t, "../../internal/cli/overflowcli/samples/flutter.txt")
	for text, want := range map[string]string{"": "not the output of", "<hierarchy/>": "not the output of", render + render: "a second tree starts on line 25"} {
		if got := nativetest.Audit("flutter", nativetest.Write(t, text)); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

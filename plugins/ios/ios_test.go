package ios_test

import (
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/plugins/internal/nativetest"
)

func TestMain(m *testing.M) { clitest.Main(m) }

const sample = "../../internal/cli/overflowcli/samples/ios.xml"

func TestPageSources(t *testing.T) {
	source := nativetest.Read(t, sample)
	const save, open = `visible="true" x="16" y="130"`, "; scroll-dead-zone?"
	for text, want := range map[string]string{
		source: open[2:],
		"\ufeff<AppiumAUT>\r\n" + source[strings.Index(source, "<XCUI"):] + "</AppiumAUT>": open[2:],
		// A navigation bar starts a little above the safe area.
		nativetest.Edit(t, source, save, `visible="true" x="16" y="53"`):    open[2:],
		nativetest.Edit(t, source, save, `visible="false" x="303" y="808"`): open[2:],
		nativetest.Edit(t, source, save, `visible="true" x="16" y="808"`):   "control-under-chrome Button#save 24" + open,
		nativetest.Edit(t, source, save, `visible="true" x="303" y="130"`):  "viewport-overflow Button#save 30; no-scroll Button#save 30; unreachable-control Button#save 30" + open,
		nativetest.Edit(t, source, `x="16" y="70"`, `x="16" y="600"`):       "control-under-chrome TextField[Harbour] 24" + open,
	} {
		if got := nativetest.Audit("ios", nativetest.Write(t, text), "device=iphone 15"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWithNoSafeAreaCategoryBIsNotPassed(t *testing.T) {
	if result := clitest.Audit("--renderer", "ios", sample, "--category", "B"); result.Code != 2 || !strings.Contains(result.Stderr, "needs the system bars") {
		t.Error(result.Stderr)
	}
}

func TestBadInputNamesTheCause(t *testing.T) {
	source := nativetest.Read(t, sample)
	for _, c := range []struct{ text, option, want string }{
		{source[:400], "device=", "cut short at line"}, {"<hierarchy/>", "device=", "not an iOS page source"}, {"", "device=", "not an iOS page source"},
		{nativetest.Edit(t, source, `x="16" y="70"`, `y="70"`), "device=", "on line 8, XCUIElementTypeTextField has no number as its x"},
		{source, "device=iPhone SE", "that of iPhone 14 Pro"}, {source, "insets=59", "give top, right, bottom and left"}, {source, "devise=x", `no option "devise"`},
	} {
		if got := nativetest.Audit("ios", nativetest.Write(t, c.text), c.option); !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

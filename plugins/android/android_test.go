package android_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/plugins/internal/nativetest"
)

func TestMain(m *testing.M) { clitest.Main(m) }

const samples = "../../internal/cli/overflowcli/samples/android"

// findings leaves out the rules that clipped bounds always leave undecided, having checked that they are.
func findings(target string, options ...string) string {
	got := nativetest.Audit("android", target, options...)
	for _, rule := range []string{"viewport-overflow", "drawer-last-item", "no-scroll", "unreachable-control", "unreachable-submit"} {
		if !strings.Contains(got, rule+"?") {
			return got
		}
		got = strings.ReplaceAll(strings.ReplaceAll(got, "; "+rule+"?", ""), rule+"?", "")
	}
	return strings.TrimPrefix(got, "; ")
}

func TestDumps(t *testing.T) {
	dump, dumpsys := nativetest.Read(t, samples+".xml"), nativetest.Read(t, samples+".dumpsys.txt")
	const open, underBar = "scroll-dead-zone?", "control-under-chrome Button#save 24; scroll-dead-zone?"
	low := nativetest.Edit(t, dump, "[40,1340][440,1470]", "[40,2270][440,2400]")
	appium := strings.NewReplacer(`<node class="android.widget.Button"`, `<android.widget.Button displayed="true"`).Replace(low)
	ownBar := nativetest.Edit(t, nativetest.Edit(t, dump, "[40,160][1040,300]", "[40,66][1040,138]"), "\n  </node>", `<node resource-id="android:id/statusBarBackground" bounds="[0,0][1080,63]"/></node>`)
	for _, c := range []struct{ dump, dumpsys, want string }{
		{dump + "UI hierchary dumped to: /dev/tty", dumpsys, open},
		{low, dumpsys, underBar},
		{appium, strings.ReplaceAll(dumpsys, "\n", "\r\n"), underBar},
		{low, nativetest.Edit(t, dumpsys, "id=2 type=navigationBars", "type=ITYPE_NAVIGATION_BAR"), underBar},
		{low, nativetest.Edit(t, dumpsys, " id=2 type=navigationBars frame=[0,2256][1080,2400] visible=true", ": {2 mType=navigationBars mFrame=[0,2256][1080,2400] mVisible=true}"), underBar},
		{low, nativetest.Edit(t, dumpsys, "[0,2256][1080,2400] visible=true", "[0,2256][1080,2400] visible=false"), open},
		{nativetest.Edit(t, dump, "[40,1340][440,1470]", "[0,0][1080,2400]"), dumpsys, open},
		{ownBar, dumpsys, open + "; ?"},
		{dump[:300], dumpsys, "it is cut short at line 5: take the dump again"},
		{"<html/>", dumpsys, "it is not an Android dump, which is XML with a <hierarchy>: check the file and --renderer"},
		{dump, dumpsys[:290], "the dumpsys output is unusable, since it is cut short in its InsetsState: save it again"},
		{nativetest.Edit(t, dump, "[0,0][1080,2400]", "[0,0][1080,1794]"), dumpsys,
			"its window of 1080×1794 does not fit the display of 1080×2400 and its bars: take the dump and dumpsys from one device, held one way"},
	} {
		if got := findings(nativetest.Write(t, c.dump), "dumpsys="+nativetest.Write(t, c.dumpsys)); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
	if got := findings(nativetest.Write(t, low), "insets=40,0,48,0", "screen=1080x2400", "dpi=480"); got != underBar {
		t.Error(got)
	}
	if got := findings(nativetest.Write(t, low)); !strings.Contains(got, "nothing was checked") {
		t.Errorf("with no insets: %s", got)
	}
}

// standIn answers as adb does, from a list of dumps that swipes move through.
const standIn = `#!/bin/sh
cd "$(dirname "$0")"
[ "$1 $2" = "-s emulator-5554" ] || { echo "adb: device '$2' not found" >&2; exit 1; }
at=$(cat at)
case "$3 $4" in
"shell dumpsys") cat dumpsys ;;
"exec-out uiautomator") cat $at.xml; echo "UI hierchary dumped to: /dev/tty" ;;
"shell input") next=$((at + ($7 > $9 ? 1 : -1))); [ ! -f $next.xml ] || echo $next >at ;;
esac
`

func TestALiveDevice(t *testing.T) {
	list := func(label string, top int) string {
		return fmt.Sprintf(`<hierarchy><node bounds="[0,0][1080,2400]"><node class="android.widget.ListView" scrollable="true" bounds="[0,120][1080,2400]">
			<node class="Row" text="%s" clickable="true" bounds="[0,%d][1080,%d]"/></node></node></hierarchy>`, label, top, top+144)
	}
	for want, screens := range map[string][]string{
		"":                                  {list("First", 2256), list("Middle", 2256), list("Last", 2100)},
		"control-under-chrome Row[Last] 24": {list("First", 2256), list("Middle", 2256), list("Last", 2256)},
		"scroll-dead-zone ListView[First] 0; control-under-chrome?": {list("First", 2256)},
	} {
		folder := t.TempDir()
		files := map[string]string{"adb": standIn, "at": "0", "dumpsys": nativetest.Read(t, samples+".dumpsys.txt")}
		for i, screen := range screens {
			files[fmt.Sprint(i, ".xml")] = screen
		}
		for name, text := range files {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o755); err != nil {
				t.Fatal(err)
			}
		}
		option := "adb=" + filepath.Join(folder, "adb")
		if got := findings("adb:emulator-5554", option); got != want || strings.TrimSpace(nativetest.Read(t, filepath.Join(folder, "at"))) != "0" {
			t.Errorf("got %q, want %q, and the list back at its start", got, want)
		}
		if got := findings("adb:other", option); !strings.Contains(got, "device 'other' not found") {
			t.Error(got)
		}
	}
}

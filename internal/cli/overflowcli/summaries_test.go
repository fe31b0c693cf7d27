package overflowcli_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheBrowserJudgesEverySelectorInTheSettings(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "site/a.html"), head+"<p>A</p>")
	writeFile(t, filepath.Join(folder, "site/b.html"), head+`<div title="a >>> b"><p style="width: 1400px">B</p></div>`)
	allow := "[[audit.allow]]\nselector = '%s'\nrule = 'viewport-overflow'\nallowed-by = 'WEB-1'\n"
	writeFile(t, filepath.Join(folder, "koder.toml"), fmt.Sprintf(allow+allow+allow, "#chat >", `:is(div, nav):has(> p)[title="a >>> b"]`, "#gone")+
		"[audit.states.menu]\npages = ['c.html']\nsteps = [{ click = '#menu:frist-child' }]\n")
	result := quickly(folder, "site", "--format", "json=whole.json", "--format", "text")
	for text, count := range map[string]int{
		"koder.toml:2: `#chat >` is not a valid CSS selector": 1, "koder.toml:15: `#menu:frist-child` is not a valid CSS selector": 1, "is not a valid": 2,
		"matches nothing on any page that was audited\n  element  #gone": 1, "matches nothing": 1,
	} {
		if strings.Count(result.Stdout, text) != count || result.Code != 0 {
			t.Fatalf("exit %d, and %q should show %d times: %s%s", result.Code, text, count, result.Stdout, result.Stderr)
		}
	}
	expectShardsToMergeInto(t, folder, "whole.json")
}

func expectShardsToMergeInto(t *testing.T, folder, whole string) {
	t.Helper()
	quickly(folder, "site", "--shard", "1/2", "--format", "json=1.json")
	quickly(folder, "site", "--shard", "2/2", "--format", "json=2.json")
	if diff := cmp.Diff(contentOf(t, folder, whole), runIn(folder, "merge", "1.json", "2.json", "--format", "json").Stdout); diff != "" {
		t.Error(diff)
	}
}

func TestBlockedScriptsAndUnusedStatesAreToldOnce(t *testing.T) {
	t.Parallel()
	folder, outside := t.TempDir(), serve(t, nil)
	for name, body := range map[string]string{
		"a": `<script async src="OUT/stats.js?page=a"></script><div id="dialogs"></div>`, "b": `<script src="OUT/stats.js?page=b"></script>`,
		"c": `<script defer src="OUT/stats.js?page=c"></script><link rel="stylesheet" href="OUT/theme.css">`, "d": `<div id="chart"></div><script src="OUT/chart.js"></script>`,
	} {
		writeFile(t, filepath.Join(folder, "site", name+".html"), head+"<h1>Shop</h1>"+strings.ReplaceAll(body, "OUT", outside))
	}
	state := "[audit.states.%s]\npages = ['none']\nsteps = [{ click = 'a' }]\n"
	writeFile(t, filepath.Join(folder, "koder.toml"), fmt.Sprintf(state+state, "menu", "cart"))
	formats, args := []string{"text", "json", "html", "sarif", "junit", "github"}, []string{"site"}
	for _, format := range formats {
		args = append(args, "--format", format+"=report."+format)
	}
	quickly(folder, args...)
	for _, format := range formats {
		written := contentOf(t, folder, "report."+format)
		if strings.Count(written, "/stats.js") != 1 || format != "json" && !strings.Contains(written, outside+"/stats.js on 3 pages") ||
			!strings.Contains(written, "2 states are for none of these pages: menu (koder.toml:1), cart (koder.toml:4)") {
			t.Fatalf("%s should name the script once, and the states together: %.3000s", format, written)
		}
	}
	for _, own := range []string{"site/c.html: warning[resource-failed]: " + outside + "/theme.css", "site/d.html: warning[resource-failed]: " + outside + "/chart.js"} {
		if text := contentOf(t, folder, "report.text"); !strings.Contains(text, own) {
			t.Errorf("%q is not in %s", own, text)
		}
	}
	expectShardsToMergeInto(t, folder, "report.json")

	runIn(folder, "merge", "1.json", "2.json", "--baseline", "known.json", "--update-baseline", "--allowed-by", "WEB-1")
	// This is how the first release worded it, and a baseline knows such a finding by its words.
	if known := contentOf(t, folder, "known.json"); !strings.Contains(known, "/stats.js?page=b did not load (blocked by --offline), which may change the layout") {
		t.Errorf("the baseline is %s", known)
	}
	if again := runIn(folder, "merge", "1.json", "2.json", "--baseline", "known.json", "--format", "json"); len(again.Findings)+len(again.Baseline.Fixed) > 0 || len(again.Baseline.Known) != 3 || again.Baseline.Entries != 3 {
		t.Errorf("with the baseline: %s", again.Stdout)
	}
}

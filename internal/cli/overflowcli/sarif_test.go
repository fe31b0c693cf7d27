package overflowcli_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

// sarifResults gives one line for each result: its page, its baseline state and its suppressions.
func sarifResults(t *testing.T, run clitest.Result) (lines []string) {
	t.Helper()
	var log struct {
		Runs []struct {
			Results []struct {
				BaselineState       string
				Suppressions        []struct{ Justification string }
				PartialFingerprints map[string]string
				Properties          struct{ Targets []string }
			}
		}
	}
	if err := json.Unmarshal([]byte(run.Stdout), &log); err != nil {
		t.Fatal(err, run.Stderr)
	}
	for _, result := range log.Runs[0].Results {
		if prints := result.PartialFingerprints; len(prints) != 1 || prints["koderFault/v1"] == "" {
			t.Errorf("the fingerprints are %v", prints)
		}
		lines = append(lines, fmt.Sprint(result.Properties.Targets[0], " ", result.BaselineState, " ", result.Suppressions))
	}
	return lines
}

func TestSARIFOpensNoAlertForAcceptedFindings(t *testing.T) {
	const worse = head + `<div id="worse" style="width: %dpx">Worse</div>`
	p := newProject(t, map[string]string{
		"koder.toml":      oneCell + "targets = ['site']\nfix-budget = '0s'\n[[audit.allow]]\nselector = '#chat'\nrule = 'viewport-overflow'\nallowed-by = 'UI-7'",
		"site/known.html": head + tooWide, "site/worse.html": fmt.Sprintf(worse, 500),
		"site/exempt.html": head + `<div id="chat" style="width: 500px">Chat</div>`,
	})
	p.run("--baseline", "debt.json", "--update-baseline", "--allowed-by", "UI-12")
	writeFile(t, string(p)+"/site/worse.html", fmt.Sprintf(worse, 600))
	writeFile(t, string(p)+"/site/new.html", head+`<h1 id="new" style="width: 700px">New</h1>`)
	open := []string{"site/new.html new []", "site/worse.html updated []"}
	all := append(open[:2:2], "site/known.html unchanged [{allowed by UI-12}]")
	for _, c := range []struct {
		args string
		want []string
	}{
		{"--baseline debt.json --shard 1/1 --format json=shard.json --sarif-suppressions", all},
		{"merge shard.json", open},
		{"merge shard.json --sarif-suppressions", all},
	} {
		run := p.run(strings.Fields(c.args + " --format sarif")...)
		if diff := cmp.Diff(c.want, sarifResults(t, run)); diff != "" {
			t.Errorf("%s: %s", c.args, diff)
		}
		if !strings.Contains(run.Stdout, "UI-12") || !strings.Contains(run.Stdout, "UI-7") {
			t.Errorf("%s does not list what was accepted:\n%s", c.args, run.Stdout)
		}
	}
}

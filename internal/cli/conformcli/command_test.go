package conformcli_test

import (
	"encoding/xml"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/koder-dev/koder-audit/internal/conformance"
	"github.com/koder-dev/koder-audit/scenarios"
)

type args = []string

func TestEveryTransportAgrees(t *testing.T) {
	served := listening(t, command("serve", "--renderer", "ods-terminal"))
	sample := "input/refuses-what-is-not,form/takes,kanban/dragging,row/hide,tabs/switch,chart/has,detail/follows,summary/filters-by-a-f,theme/is,auth/register,reset/forgets"
	run(t, args{"parity", "ods-terminal", served, plugin(t, "correct"), "--audit", "--scenario", sample}, 0,
		"ods-terminal: 11 passed, 0 failed, 0 skipped; drawing checked, geometry audited",
		served+": 11 passed, 0 failed, 0 skipped; "+conformance.Unverified, "correct: 11 passed, 0 failed, 0 skipped; "+conformance.Unverified,
		"parity: 11 agreed, 0 differed, 0 not compared")
}

func TestTheReferenceRenderersAgree(t *testing.T) {
	run(t, args{"parity", "ODS-Web", "ods-terminal", "--timeout", "60", "--scenario", "submit/keeps-text"}, 0, "ods-web: 1 passed", "parity: 1 agreed")
}

func TestTheNodeExamplePassesCoreAndSkipsTheRest(t *testing.T) {
	address := listening(t, exec.Command("node", "../../../examples/node-driver/driver.js"))
	result := run(t, args{"run", "--renderer", address, "--format", "json"}, 0, conformance.Unverified)
	for i, scenario := range scenarios.All() {
		want := map[bool]conformance.Status{true: conformance.Passed, false: conformance.Skipped}[len(scenario.Capabilities) == 1]
		if got := result.Scenarios[i].Results[0]; got.Status != want || want == conformance.Skipped && !strings.HasPrefix(got.Reason, "needs ") {
			t.Errorf("%s: %s %s", scenario.Name, got.Status, got.Reason)
		}
	}
	run(t, args{"run", "--renderer", address, "--scenario", "tabs/"}, 2, "skipped, needs tabs", "every scenario was skipped")
	run(t, args{"run", "--renderer", address, "--scenario", "menu/", "--audit"}, 2, "no geometry was audited")
}

// The files are the example driver of that release, unchanged.
func TestADriverWrittenForTheFirstReleaseStillPasses(t *testing.T) {
	address := listening(t, exec.Command("node", "testdata/759fe5e/driver.js"))
	run(t, args{"parity", address, "ods-terminal", "--shuffle", "1", "--strict"}, 0, " 0 failed", " 0 differed")
	run(t, args{"run", "--renderer", address, "--scenario", "data/ids-ascend-as-text,list/keeps-ties"}, 0, "2 passed")
}

func TestAFormerNameLeadsToAScenario(t *testing.T) {
	names, err := os.ReadFile("testdata/759fe5e/scenarios.txt")
	if err != nil {
		t.Fatal(err)
	}
	released := strings.Fields(string(names))
	result := run(t, args{"run", "--renderer", "ods-terminal", "--format", "json", "--scenario", strings.Join(released, ",")}, 0)
	if len(result.Scenarios) < len(released) {
		t.Errorf("%d names chose %d scenarios", len(released), len(result.Scenarios))
	}
}

func TestANewScenarioFailsAnOldDriverOnlyIfAskedTo(t *testing.T) {
	line := args{"run", "--renderer", plugin(t, "old"), "--scenario", "page/ignores-unknown-style"}
	run(t, line, 0, "failed: page/ignores-unknown-style-hints (advisory)", "1 failed, 0 skipped (advisory failures: 1)", "pass --strict")
	if junit := run(t, append(line, "--format", "junit"), 0, "<skipped").stdout; strings.Contains(junit, "<failure") {
		t.Error(junit)
	}
	run(t, append(line, "--strict"), 1, "1 failed")
}

func TestScenariosFromFiles(t *testing.T) {
	const own = "../../conformance/scenariofile/testdata/v1"
	run(t, args{"parity", "ods-terminal", "ods-terminal", "--shuffle", "5", "--audit", "--scenarios", own}, 0, "2 passed, 0 failed, 1 skipped", "needs x-voice", "with --shuffle 5", "parity: 2 agreed")
	run(t, args{"run", "--renderer", "ods-terminal", "--scenarios", own, "--with-library", "--scenario", "menu/,TODO/adds"}, 0, "2 passed")
	run(t, args{"run", "--renderer", plugin(t, "loud"), "--scenarios", own}, 1, "A saved task is listed", "todo.yaml:11: expectMessage, at text")
	run(t, args{"list", "--scenarios", own}, 0, "\nx-voice\n", "3 scenarios")
	run(t, args{"run", "--renderer", "ods-terminal", "--scenario", own}, 2, "write --scenarios")
	run(t, args{"run", "--renderer", "ods-terminal", "--scenarios", own, "--output", own + "/todo.json"}, 2, "would replace")
	run(t, args{"schema"}, 0, `"expectRows"`)

	bad := filepath.Join(t.TempDir(), "bad.yaml")
	if err := os.WriteFile(bad, []byte("version: 1\nscenarios:\n  - name: a\n    step: []\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	run(t, args{"run", "--renderer", "ods-terminal", "--scenarios", bad}, 2, bad+":3: the scenario needs checks and steps\n", bad+`:4: the scenario has no key "step": did you mean "steps"?`)
}

func TestEveryFormatReportsAFailureAndEscapesText(t *testing.T) {
	dir := t.TempDir()
	line := args{"parity", "ods-terminal", plugin(t, "loud"), "--scenario", "message/follows,menu/", "--format", "text"}
	for _, format := range []string{"json", "junit", "html"} {
		line = append(line, "--format", format+"="+filepath.Join(dir, format))
	}
	reports := map[string]string{"text": run(t, line, 1, "loud: failed: message/follows-a-submit", "they first differ in lastMessage, at text").stdout}
	for _, format := range []string{"json", "junit", "html"} {
		text, _ := os.ReadFile(filepath.Join(dir, format))
		reports[format] = string(text)
	}
	for format, text := range reports {
		wantIn(t, text, conformance.Unverified, "follows-a-submit", "5. clickButton", "expected", "actual", "differ")
		if strings.Contains(text, "\x1b") || format == "html" && strings.Count(text, "<script") != 1 {
			t.Errorf("the driver's text is live in the %s report", format)
		}
	}
	var junit struct {
		Suites []struct {
			Tests    int `xml:"tests,attr"`
			Failures int `xml:"failures,attr"`
		} `xml:"testsuite"`
	}
	if err := xml.Unmarshal([]byte(reports["junit"]), &junit); err != nil || fmt.Sprint(junit.Suites) != "[{2 0} {2 1} {2 1}]" {
		t.Errorf("JUnit counts %v, %v", junit.Suites, err)
	}
}

func TestAPluginsCrashOrPanicIsNotARefusal(t *testing.T) {
	// The first expects its click to be refused. The second needs the plugin to have been started again.
	run(t, args{"run", "--renderer", plugin(t, "dying"), "--renderer", plugin(t, "panicking"), "--scenario", "input/refuses-what-is-not,list/starts"}, 1,
		"exit status 3", "panicked in clickButton: oh", "dying: 1 passed, 1 failed", "panicking: 1 passed, 1 failed")
}

func TestServeEndsWithItsPlugin(t *testing.T) {
	server := command("serve", "--renderer", plugin(t, "dying"))
	run(t, args{"run", "--renderer", listening(t, server), "--scenario", "navigate/opens"}, 1, "1 failed")
	if _ = server.Wait(); server.ProcessState.ExitCode() != 2 {
		t.Errorf("serve ended with %s", server.ProcessState)
	}
}

func TestAuditReadsAppsAsUsersSaveThem(t *testing.T) {
	write := func(name, text string) string {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return path
	}
	audit := args{"audit", "--renderer", "ods-terminal"}
	spec := string(scenarios.All()[0].Spec())
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(spec)
	run(t, append(audit, write("my app.JSON", "\ufeff"+strings.ReplaceAll(spec, "\n", "\r\n")), write("wide.json", wide)), 0, "2 passed", "screens: 4, layouts: 16")
	run(t, append(audit, write("a.json", strings.Replace(spec, `"required": true`, `"required": []`, 1))), 2, "pages.home.content[1].fields[0].required")
	own := write("a.json", spec)
	run(t, append(audit, own, "--output", own), 2, "would replace the app")
	run(t, append(audit, write("a.json", spec), write("b.json", "{\n\"a\": 1,\n}"), write("c.json", "[]"), write("d.json", "{\"\xe9\": 1}"), "absent.json"), 2,
		"1 passed", "b.json: is not JSON, at line 3", "c.json: is not an app", "d.json: is not UTF-8", "absent.json: cannot be read")
}

func TestList(t *testing.T) {
	run(t, args{"list"}, 0, "core\n  page/opens-the-start-page\n", "\nkanban\n", "  kanban/dragging-sets-the-status  (with action:update)\n")
	if got := run(t, args{"list", "--format", "json"}, 0).Scenarios; len(got) != len(scenarios.All()) {
		t.Errorf("listed %d", len(got))
	}
	run(t, args{"list", "--spec", "tabs/switch"}, 0, `"appName": "Handbook"`)
}

func TestBadUsageIsOneLine(t *testing.T) {
	for line, want := range map[string]string{
		"":                                    "no command is given",
		"rnu":                                 "unknown command",
		"run":                                 "no renderer is named",
		"run ods-web":                         "write --renderer ods-web",
		"run --renderer absent":               "or use ods-terminal, ods-web",
		"run --renderer ods-web --format tap": "use one of text, json, junit, html",
		"run --renderer ods-web --scenario x": `no scenario's name starts with "x"`,
		"run --renderer ods-web --timeout -1": "--timeout",
		"run --renderer ods-web --viewport phone-360": "add --audit",
		"run --renderer " + plugin(t, "driverless"):   "no conformance driver",
		"run --renderer ws://127.0.0.1:1 --shuffle 1": "--shuffle applies only to",
		"parity ods-web": "two renderers or more",
		"serve --renderer ods-terminal --listen nowhere": "give a loopback address",
		"serve --renderer ods-terminal --allow-origin *": "is not an origin",
	} {
		if stderr := run(t, strings.Fields(line), 2, want).stderr; strings.Count(stderr, "\n") != 1 {
			t.Errorf("%s: %q", line, stderr)
		}
	}
}

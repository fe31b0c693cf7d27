package terminal_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m) }

func audit(script string, flags ...string) clitest.Result {
	return auditWithin("50s", script, flags...)
}

func auditWithin(wait, script string, flags ...string) clitest.Result {
	flags = append(flags, "--timeout", "5m", "--renderer-option", "wait="+wait)
	return clitest.Command(append(flags, "--renderer", "terminal", "--format", "json", "--", "sh", "-c", script)...).Finish()
}

// summary is such as "error 40:60 60:40", with the columns too many at each width.
func summary(result clitest.Result) string {
	var words []string
	for _, finding := range result.Findings {
		words = append(words, string(finding.Severity))
		for _, cell := range finding.Cells {
			words = append(words, fmt.Sprintf("%s:%g", strings.TrimPrefix(cell.Viewport, "terminal-"), cell.Amount))
		}
	}
	for _, skip := range result.Skipped {
		words = append(words, skip.Reason)
	}
	for _, failure := range result.Failures {
		words = append(words, failure.Message)
	}
	return strings.Join(words, " ")
}

func prints(lines ...string) string { return "printf '%b\\n' '" + strings.Join(lines, "' '") + "'" }

// box is a shell function that draws a frame $1 wide from the top left corner, cut to $2 columns if that is given.
const box = `box() { bar=$(seq $(($1 - 2)) | sed 's/.*/-/' | tr -d '\n'); printf '\033[?1049h\033[H'
	printf '+%s+\n|%*s|\n+%s+' "$bar" $(($1 - 2)) Tides "$bar" | cut -c1-${2:-999}; sleep 60; }; cols=$(stty size | cut -d' ' -f2); `

func TestWhatIsTooWide(t *testing.T) {
	const fixed = "error 40:60 60:40 80:20"
	rule, cells := "+"+strings.Repeat("-", 49)+"+"+strings.Repeat("-", 48)+"+", fmt.Sprintf("| %-47s | %-46s |", "Harbour", "Tide")
	spaced := func(word string) string { return fmt.Sprintf("%-25s%-25s%-25s%25s", word, word, word, word) }
	frame := func(inside string) string {
		return prints("┌"+strings.Repeat("─", 38)+"┐", "│"+inside+"│", "└"+strings.Repeat("─", 38)+"┘")
	}
	logged := "12:00:01  INFO   the tide table for the north quay has been read"
	for name, c := range map[string]struct{ script, want string }{
		"a ruled table":            {prints(rule, cells, rule), fixed},
		"a spaced table":           {prints(spaced("Harbour"), spaced("Quay")), fixed},
		"scrolled off the top":     {prints(rule, cells, rule) + "; seq 200", fixed},
		"with wrapping off":        {`printf '\033[?7l'; ` + prints(rule, cells, rule), fixed},
		"after a pause":            {"echo Loading; sleep 0.8; " + prints(rule, cells, rule), fixed},
		"just after its exit":      {"trap '' HUP; echo Loading; sleep 0.8; (sleep 0.05; " + prints(rule, cells, rule) + ") &", fixed},
		"prose":                    {prints(strings.Repeat("word ", 9) + "end"), "warning 40:8"},
		"a log":                    {prints(logged, logged), "warning 40:24 60:4"},
		"colours and links":        {frame(`\033[1;31m\033]8;;http://a.test/\033\\` + strings.Repeat("x", 38) + `\033]8;;\033\\\033[0m`), ""},
		"wide characters":          {frame(strings.Repeat("海", 19)), ""},
		"emoji and accents":        {frame(strings.Repeat("👩‍👩‍👧🇳🇴e\u0301⛵", 5) + "xxx"), ""},
		"one column too many":      {prints("┌"+strings.Repeat("─", 39)+"┐", "│x"+strings.Repeat("海", 19)+"│"), "error 40:1"},
		"a wide one at the margin": {prints(strings.Repeat("x", 39) + "海"), "warning 40:1"},
		"overwritten":              {`printf '%50s\r\033[2K\033[A\033[2Kdone\n' x`, ""},
		"a fixed full screen":      {box + "box 100", fixed},
		"one that cuts its frame":  {box + "box 100 $cols", fixed},
		"one that adapts":          {box + "box $cols", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if result := audit(c.script, "--jobs", "4"); summary(result) != c.want || len(result.Targets) != 1 {
				t.Errorf("got %q, want %q %s", summary(result), c.want, result.Stderr)
			}
		})
	}
}

func TestRealProgramsThatAdapt(t *testing.T) {
	t.Setenv("HTOPRC", os.DevNull)
	folder := t.TempDir()
	for i := range 60 {
		if err := os.WriteFile(filepath.Join(folder, strings.Repeat("海f", i%9)+strconv.Itoa(i)), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, script := range []string{"htop -d 50", "ls -C --color " + folder} {
		if result := audit(script, "--jobs", "4"); result.Code != 0 || len(result.Findings) > 0 || result.Targets[0].Cells != 4 {
			t.Errorf("%s: %s %s", script, summary(result), result.Stderr)
		}
	}
}

func TestKeysLeadToAState(t *testing.T) {
	config := filepath.Join(t.TempDir(), "koder.toml")
	err := os.WriteFile(config, []byte("[audit.states.help]\nsteps = [{ wait-for = 'Menu' }, { press = '?' }, { press = 'Enter' }, { wait-for = 'Tides' }]"), 0o644)
	if err != nil {
		t.Fatal(err)
	}
	result := audit(box+`printf '\033[?1049hMenu'; read key; [ "$key" = '?' ] && box 50`, "--config", config, "--viewport", "terminal-40")
	if summary(result) != "error 40:10" || result.Findings[0].Cells[0].State != "help" {
		t.Error(result.Stdout, result.Stderr)
	}
}

func TestProgramsThatGoWrong(t *testing.T) {
	pids := filepath.Join(t.TempDir(), "pids")
	for script, want := range map[string]string{"echo no luck; exit 3": `exit status 3, after printing "no luck"`, "yes": "it was stopped after 5000 lines"} {
		if got := summary(audit(script, "--viewport", "terminal-80")); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
	const silent = "it showed nothing"
	if got := summary(auditWithin("1s", "sleep 600", "--viewport", "terminal-80")); !strings.Contains(got, silent) {
		t.Errorf("got %q, want %q", got, silent)
	}
	// On a busy machine, the wait may run out before the program has printed.
	var wait, got string
	for _, wait = range []string{"1s", "5s", "30s"} {
		got = summary(auditWithin(wait, "trap '' HUP TERM; sleep 600 & echo $! $$ >"+pids+"; echo Waiting; wait", "--viewport", "terminal-80"))
		if !strings.Contains(got, silent) {
			break
		}
	}
	if want := "still running after " + wait; !strings.Contains(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	written, _ := os.ReadFile(pids)
	for _, pid := range strings.Fields(string(written)) {
		if status, err := os.ReadFile("/proc/" + pid + "/stat"); err == nil && !strings.Contains(string(status), ") Z ") {
			t.Errorf("still running: %s", status)
		}
	}
}

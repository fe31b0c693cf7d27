package overflowcli_test

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

const storybookManager = `<iframe id="storybook-preview-iframe" style="width: 900px"></iframe><script></script>`

// buildStorybook lists some of the stand-in's stories. A name may be followed by its only tags.
func buildStorybook(t *testing.T, stories ...string) string {
	t.Helper()
	entries := map[string]any{}
	for _, story := range stories {
		name, tags, tagged := strings.Cut(story, " ")
		entries["ui--"+name] = map[string]any{"type": "story", "title": "UI", "name": name, "tags": strings.Fields(map[bool]string{true: tags, false: "dev test"}[tagged])}
	}
	index, _ := json.Marshal(map[string]any{"v": 5, "entries": entries})
	frame, err := os.ReadFile("testdata/storybook.html")
	if err != nil {
		t.Fatal(err)
	}
	return string(newProject(t, map[string]string{"index.json": string(index), "iframe.html": string(frame), "index.html": head + storybookManager}))
}

var storyName = regexp.MustCompile(`id=ui--([\w-]+)`)

// expectStories takes, for each story, a pattern for its viewports, findings, failure and skips.
func expectStories(t *testing.T, result clitest.Result, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	add := func(target, text string) {
		if match := storyName.FindStringSubmatch(target); match != nil {
			target = match[1]
		}
		got[target] = strings.TrimSpace(got[target] + " " + text)
	}
	for _, target := range result.Targets {
		add(target.Target, strings.Join(target.Viewports, ","))
	}
	for _, finding := range result.Findings {
		add(finding.Target, finding.Rule+"#"+finding.Element.ID)
	}
	for _, failure := range result.Failures {
		add(failure.Target, "failed: "+failure.Message)
	}
	for _, skip := range result.Skipped {
		add(skip.Target, string(skip.Kind)+": "+skip.Reason)
	}
	for name, pattern := range want {
		if regexp.MustCompile("^" + pattern + "$").MatchString(got[name]) {
			got[name] = pattern
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("stories (-want +got):\n%s%s", diff, result.Stderr)
	}
}

func TestAStoryIsMeasuredAsItsPlayFunctionLeavesIt(t *testing.T) {
	t.Parallel()
	result := clitest.Audit(buildStorybook(t, "args", "toast", "dialog", "throws", "broken"), "--viewport", "800x600", "--category", "A,E")
	expectStories(t, result, map[string]string{
		"args": "800x600 viewport-overflow#wide", "toast": "800x600 viewport-overflow#wide",
		"dialog": "800x600 .*unreachable-control#save skipped: this layer blocks the page, .*",
		"throws": `failed: .*its play function threw "no such button".*`, "broken": `failed: .*Storybook shows "useTheme needs a provider".*`,
	})

	// Each of these layouts takes a load of its own, and the play function looks for a text that long-text changes.
	result = clitest.Audit(buildStorybook(t, "slow"), "--viewport", "800x600,850x600", "--category", "A", "--variant", "long-text")
	expectStories(t, result, map[string]string{"slow": "800x600,850x600 viewport-overflow#wide"})
	if len(result.Findings) != 1 || !slices.Equal(slices.Compact(clitest.Cells(result.Findings[0])), []string{"800x600", "850x600"}) {
		t.Errorf("findings: %+v", result.Findings)
	}

	result = clitest.Audit(buildStorybook(t, "endless"), "--viewport", "800x600", "--wait", "200ms")
	expectStories(t, result, map[string]string{"endless": "failed: .*its play function had not ended after 400ms.*"})
}

func TestAStoryIsAuditedAtItsOwnViewportAndNotIfItIsTaggedSo(t *testing.T) {
	t.Parallel()
	const only = " skipped: Storybook gives the story a viewport.*"
	book, trees := buildStorybook(t, "desktop", "rotated", "legacy", "inherits", "throws dev"), t.TempDir()
	want := map[string]string{
		"desktop": "1280x1024" + only, "rotated": "896x414 viewport-overflow#wide" + only, "legacy": "1100x700" + only,
		"inherits": "800x600", "throws": "skipped: the story is tagged !test",
	}
	flags := []string{"--viewport", "800x600", "--category", "A"}
	expectStories(t, clitest.Audit(append(flags, book)...), want)

	named := filepath.Join(book, "iframe.html?id=ui--inherits&viewMode=story")
	clitest.Command("record", "--to", trees, "--category", "A", named).Finish()
	expectStories(t, clitest.Audit(append(flags, trees)...), map[string]string{"inherits": "834x1112" + only})
}

func TestAStorysErrorThatIsCutShortLeavesNoPartOfASecret(t *testing.T) {
	t.Parallel()
	result := clitest.Audit(buildStorybook(t, "wordy"), "--viewport", "800x600", "--cookie", "sid=Zq9WOMBATKOALA77Zq9WOMBAT")
	expectStories(t, result, map[string]string{"wordy": `failed: .*threw "x+ \[secret\]…".*`})
}

func TestAnEmptyStoryFailsUnderEveryLayout(t *testing.T) {
	t.Parallel()
	const empty = "failed: the story shows nothing.*"
	book := buildStorybook(t, "empty-centered", "empty-padded", "empty-fullscreen", "portal", "swatch", "glyph")
	expectStories(t, clitest.Audit(book, "--viewport", "800x600", "--category", "A"), map[string]string{
		"empty-centered": empty, "empty-padded": empty, "empty-fullscreen": empty, "portal": "800x600", "swatch": "800x600", "glyph": "800x600",
	})
}

func TestStorybooksOwnPartsDrawNoFindings(t *testing.T) {
	t.Parallel()
	book, manager := buildStorybook(t, "highlighted", "screen-wide", "scroller"), serve(t, map[string]http.HandlerFunc{"/": pageHandler(storybookManager)})
	expectStories(t, clitest.Audit(filepath.Join(book, "index.html"), manager, "--viewport", "phone-360", "--category", "A,B"), map[string]string{
		"highlighted": "phone-360", "screen-wide": "phone-360", "scroller": "phone-360", manager: "skipped: it is Storybook's own interface.*",
	})
}

package cssaudit_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/koder-dev/koder-audit/cssaudit"
)

func TestTheWayAFileIsSavedChangesNothing(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			if err != nil {
				t.Fatal(err)
			}
			return encoded
		}
	}
	forms := map[string]func(string) string{
		"BOM":      func(text string) string { return "\uFEFF" + text },
		"CRLF":     strings.NewReplacer("\n", "\r\n").Replace,
		"CR":       strings.NewReplacer("\n", "\r").Replace,
		"UTF-16LE": utf16(unicode.LittleEndian),
		"UTF-16BE": utf16(unicode.BigEndian),
	}
	for _, name := range []string{"floors.css", "variables.css", "exemptions.css", "broken.css", "page.html", "Card.svelte"} {
		text := readFile(t, "testdata/clamp-floor/"+name)
		want := judgeText(t, cssaudit.NewClampFloor(portrait), name, text).Findings
		for form, save := range forms {
			got := judgeText(t, cssaudit.NewClampFloor(portrait), strings.ToUpper(name), save(text)).Findings
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s in %s:\n%s", name, form, diff)
			}
		}
	}
}

type endless struct{}

func (endless) Read(buffer []byte) (int, error) {
	return copy(buffer, strings.Repeat(" ", len(buffer))), nil
}

func TestAddRefusesWithTheCause(t *testing.T) {
	for _, c := range []struct {
		name    string
		content io.Reader
		cause   string
	}{
		{"endless.css", endless{}, "limit of 64 MB"},
		{"blocks.css", strings.NewReader("\n" + strings.Repeat(".a{", 1001)), "line 2: blocks or brackets nest deeper than the limit of 1000"},
		{"brackets.css", strings.NewReader(".a{top:" + strings.Repeat("(", 1000)), "limit of 1000"},
		{"page.html", strings.NewReader("<style>" + strings.Repeat("@media all{", 1001)), "limit of 1000"},
		{"many.css", strings.NewReader(".a{" + strings.Repeat("--a:;", 2_000_001)), "limit of 2000000"},
		{"no-mark.css", strings.NewReader(".\x00a\x00{\x00}\x00"), "UTF-16"},
		{"theme.scss", strings.NewReader(".a{}"), "cannot read .scss"},
	} {
		audit := cssaudit.NewClampFloor(portrait)
		if err := audit.Add(t.Context(), c.name, c.content); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s: got %v, want an error with %q", c.name, err, c.cause)
		}
		if results, _ := audit.Judge(t.Context()); len(results) > 0 {
			t.Errorf("%s was refused, yet has a result", c.name)
		}
	}
}

// Each level doubles the number of selectors, or their length.
func TestNestingAtTheLimitIsJudged(t *testing.T) {
	for _, level := range []string{".a{", ".a,.b{", "& &{"} {
		text := ".top{" + strings.Repeat(level, 999) + "height:100vh" + strings.Repeat("}", 1000)
		found := judgeText(t, cssaudit.NewStaticVH(portrait), "deep.css", text).Findings
		if len(found) != 1 || found[0].Kind != cssaudit.Fault {
			t.Errorf("nesting %q gives %+v, want one error", level, found)
		}
	}
}

func TestTooManyCombinationsAreUndecided(t *testing.T) {
	var text strings.Builder
	for i := range 100 {
		fmt.Fprintf(&text, ".size-%d { --least: %[1]dpx }\n", i)
	}
	text.WriteString(".late { --least: 500px } .shape { width: max(var(--least), 50vw) }")
	found := judgeText(t, cssaudit.NewClampFloor(portrait), "a.css", text.String()).Findings
	if len(found) != 1 || found[0].Kind != cssaudit.Undecided {
		t.Errorf("got %+v, want one undecided", found)
	}
}

func TestWarningsAreCapped(t *testing.T) {
	found := judgeText(t, cssaudit.NewClampFloor(portrait), "a.css", ".a{"+strings.Repeat("x;", 5000)+"}").Findings
	if len(found) != 101 || !strings.Contains(found[100].Message, "not listed") {
		t.Errorf("got %d warnings, want 100 and a note", len(found))
	}
}

func TestExtraProperties(t *testing.T) {
	const text = `.a {
		padding: 0 max(40px, 2vw);
		font-size: clamp(2rem, 4vw, 3rem);
		line-height: clamp(1, 1.5, 2);
		height: max(170px, 30vw);
		width: max(170px, 30vw);
	}`
	var lines []int
	for _, f := range judgeText(t, cssaudit.NewClampFloor(portrait, "padding", "FONT-SIZE", "line-height"), "a.css", text).Findings {
		lines = append(lines, f.Line)
	}
	if diff := cmp.Diff([]int{2, 3, 6}, lines); diff != "" {
		t.Error(diff)
	}
}

func TestAnEndedContextStopsTheWork(t *testing.T) {
	audit := cssaudit.NewStaticVH(portrait)
	judgeText(t, audit, "a.css", ".a { height: 100vh }")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := audit.Add(ctx, "b.css", strings.NewReader(".b { top: 0 }")); !errors.Is(err, context.Canceled) {
		t.Errorf("Add gives %v", err)
	}
	if results, err := audit.Judge(ctx); len(results) > 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("Judge gives %v, %v", results, err)
	}
}

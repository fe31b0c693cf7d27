package patch_test

import (
	"os"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/browser/secret"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/patch"
)

// mark stands before each anchor in a test's file.
const mark = "§"

// place writes a file without its marks, and gives each fix the position of a mark as a browser would count it. The last
// mark serves all further fixes.
func place(t *testing.T, name, marked string, fixes ...report.Fix) []report.Fix {
	t.Helper()
	write(t, name, strings.ReplaceAll(marked, mark, ""))
	parts := strings.Split(strings.TrimPrefix(marked, "\ufeff"), mark)
	var placed []report.Fix
	for i, fix := range fixes {
		lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.Join(parts[:min(i+1, len(parts)-1)], "")), "\n")
		fix.File, fix.Line, fix.Column, fix.Verified = name, len(lines), len(utf16.Encode([]rune(lines[len(lines)-1])))+1, true
		placed = append(placed, fix)
	}
	return placed
}

func read(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func apply(t *testing.T, fixes []report.Fix) *patch.Plan {
	t.Helper()
	plan := patch.New(fixes)
	for _, file := range plan.Files {
		if err := file.Write(); err != nil {
			t.Fatal(err)
		}
	}
	return plan
}

func setting(declarations ...string) report.Fix {
	return report.Fix{Selector: ".a", Anchor: "width: 400px", Declarations: declarations}
}

func with(fix report.Fix, change func(*report.Fix)) report.Fix {
	change(&fix)
	return fix
}

func replacing(declarations ...string) report.Fix {
	return with(setting(declarations...), func(fix *report.Fix) { fix.Replaces = []string{fix.Anchor} })
}

func narrow(fix report.Fix) report.Fix {
	return with(fix, func(fix *report.Fix) { fix.Media = "(max-width: 767px)" })
}

func newRule(selector string) report.Fix {
	return with(setting("min-width: 0"), func(fix *report.Fix) { fix.NewRule, fix.Selector = true, selector })
}

func list(fixes ...report.Fix) []report.Fix { return fixes }

var (
	rewrite = list(replacing("width: 100%"))
	add     = list(setting("min-width: 0"))
	media   = list(narrow(replacing("width: auto")))
)

var edits = []struct {
	name, before, after string
	fixes               []report.Fix
}{
	{"one line.css", ".a { §width: 400px; color: red }", ".a { width: 100%; color: red }", rewrite},
	{"spelling.css", ".a{§WIDTH :400.0PX /* why */ ! important}\n", ".a{WIDTH :100% /* why */ ! important}\n", rewrite},
	{"astral.css", "\ufeff.b::after { content: '😀};' } .b { width: 400px } .a { §width: 400px }", "\ufeff.b::after { content: '😀};' } .b { width: 400px } .a { width: 100% }", rewrite},
	{"latin1.css", "/* caf\xe9 */ .a { color: red; §width: 400px }\n", "/* caf\xe9 */ .a { color: red; width: 100% }\n", rewrite},
	{"add.css", ".a { §width: 400px; }\n", ".a { width: 400px; min-width: 0; }\n", add},
	{"tight.css", ".a{color:red;§width:400px}\n", ".a{color:red;width:400px;min-width:0}\n", add},
	{"tabs.css", ".a {\n\t§width: 400px; /* why */\n\n\t/* end */\n}\n", ".a {\n\twidth: 400px; /* why */\n\tmin-width: 0;\n\n\t/* end */\n}\n", add},
	{"bare.css", ".a {\n  §width: 400px /* why */\n}", ".a {\n  width: 400px; /* why */\n  min-width: 0\n}", add},
	{"nested.css", ".a {\n  §width: 400px;\n  --x: {a;b};\n  a:hover { top: 0 }\n}\n", ".a {\n  width: 400px;\n  --x: {a;b};\n  min-width: 0;\n  a:hover { top: 0 }\n}\n", add},
	{"fallback.css", ".a { §width: 400px !important; }", ".a { width: 400px !important; width: 100% !important; }", list(setting("width: 100%"))},
	{"both.css", ".a {\n  §width: 400px;\n  top: 0;\n}\n", ".a {\n  width: 100%;\n  top: 0;\n  max-width: 400px;\n}\n", list(replacing("max-width: 400px", "width: 100%"))},
	{"other.css", ".a {\n  §width: 400px;\n  top: 0;\n}\n", ".a {\n  top: 0;\n  max-width: 400px;\n}\n", list(replacing("max-width: 400px"))},
	{"other line.css", ".a { §width: 400px }", ".a { max-width: 400px }", list(replacing("max-width: 400px"))},
	{
		"media.css", "@layer x {\n    .b,\n    .a {\n        §width: 400px !important;\n    }\n\n    .c { top: 0 }\n}\n",
		"@layer x {\n    .b,\n    .a {\n        width: 400px !important;\n    }\n\n    @media (max-width: 767px) {\n        .b,\n        .a {\n            width: auto !important;\n        }\n    }\n\n    .c { top: 0 }\n}\n", media,
	},
	{"media line.css", ".a { §width: 400px; } /* why */\n.b { top: 0 }\n", ".a { width: 400px; } /* why */\n@media (max-width: 767px) { .a { width: auto; } }\n.b { top: 0 }\n", media},
	{"brace.css", ".a\n{\n  §width: 400px;\n}\n", ".a\n{\n  width: 400px;\n}\n\n@media (max-width: 767px)\n{\n  .a\n  {\n    width: auto;\n  }\n}\n", media},
	{"new.css", ".a {\n  §width: 400px;\n}\n\n.b {\n  top: 0;\n}\n/* end */\n", ".a {\n  width: 400px;\n}\n\n.b {\n  top: 0;\n}\n/* end */\n\n#caf\\e9  > p {\n  min-width: 0;\n}\n", list(newRule("#café > p"))},
	{
		"page.html", "<!-- <style>.a{}</style> -->\n<STYLE>\n  .a { §width: 400px }\n</STYLE>\n<style>.b{§width:400px}</style>",
		"<!-- <style>.a{}</style> -->\n<STYLE>\n  .a { width: 400px }\n  @media (max-width: 767px) { p { min-width: 0 } }\n</STYLE>\n<style>.b{width:400px}i{min-width:0}</style>", list(narrow(newRule("p")), newRule("i")),
	},
	{
		"many.css", ".a { §width: 400px }\n.c .a { §width: 400px }\n", ".a { width: 400px; min-width: 0 }\n.c .a { width: 100%; top: 0; left: 0 }\n",
		list(add[0], rewrite[0], setting("top: 0"), setting("left: 0"), setting("top: 0")),
	},
	{
		"card.scss", "// it's {\n.card-#{$n} {\n  &__a {\n    §width: $wide; // it's }\n  }\n}\n", "// it's {\n.card-#{$n} {\n  &__a {\n    width: $wide; // it's }\n    min-width: 0;\n  }\n}\n",
		list(with(add[0], func(fix *report.Fix) { fix.Selector = ".card-1__a" })),
	},
	{"card.less", "@w: 1px;\n.a { // {\n  §width: 400px;\n  .mixin();\n}\n", "@w: 1px;\n.a { // {\n  width: 400px;\n  .mixin();\n  min-width: 0;\n}\n", add},
	{"card.module.css", ".card { §width: 400px }", ".card { width: 400px }\n@media (max-width: 767px) { .card { width: auto } }", media},
	{"Card.vue", "<template><Title/><Textarea></template>\n<style scoped lang=\"scss\">\n// }\n.b { §width: 400px }\n</style>\n", "<template><Title/><Textarea></template>\n<style scoped lang=\"scss\">\n// }\n.b { width: 100% }\n</style>\n", rewrite},
}

func TestEditsKeepTheFormatting(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range edits {
		for _, newline := range []string{"\n", "\r\n", "\r"} {
			if newline != "\n" && !strings.Contains(c.before, "\n") {
				continue
			}
			fixes := place(t, c.name, strings.ReplaceAll(c.before, "\n", newline), c.fixes...)
			if plan := apply(t, fixes); len(plan.LeftAlone) > 0 {
				t.Errorf("%s: %s", c.name, plan.LeftAlone[0].Line())
			}
			if diff := cmp.Diff(strings.ReplaceAll(c.after, "\n", newline), read(t, c.name)); diff != "" {
				t.Errorf("%s:\n%s", c.name, diff)
			}
			// A build that has not been made again asks for the same fixes.
			if again := patch.New(fixes); len(again.Files) > 0 {
				t.Errorf("%s is changed twice:\n%s", c.name, again.Files[0].After)
			}
		}
	}
}

func TestWhatIsLeftAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	const plain = ".a { §width: 400px }"
	for _, c := range []struct {
		name, text, reason string
		fix                report.Fix
	}{
		{"dist/a.css", plain, "generated", add[0]},
		{"vendor/a.css", plain, "library", add[0]},
		{"changed.css", ".a { §width: 500px }", "not what the browser was given", add[0]},
		{"moved.css", ".other { §width: 400px }", "not what the browser was given", add[0]},
		{"comment.css", "/* .a { §width: 400px } */", "not what the browser was given", add[0]},
		{"open.css", ".a { §width: 400px", "never closed", add[0]},
		{"end.css", plain + " /* the end", "never closed", newRule("p")},
		{"variable.scss", ".a { §width: $wide }", "variable", rewrite[0]},
		{"mixin.scss", "@mixin wide { .a { §width: 400px } }", "mixin", add[0]},
		{"include.scss", ".a {\n  §@include wide;\n}", "mixin", add[0]},
		{"mixin.less", ".wide(@a) { §width: 400px }", "mixin", add[0]},
		{"frames.css", "@keyframes a { to { §width: 400px } }", "@keyframes", media[0]},
		{"indented.sass", ".a\n  §width: 400px", "indented", add[0]},
		{"Indented.vue", "<style lang=sass>\n.a\n  §width: 400px\n</style>", "indented", add[0]},
		{"Scoped.svelte", "<style>" + plain + "</style>", "scopes", newRule("p")},
		{"a.module.css", plain, "scopes", newRule("p")},
		{"attribute.html", `<style>.a { width: 400px }</style><p style="§width: 400px">`, "style attribute", add[0]},
		{"styled.jsx", "css`" + plain + "`", "not a stylesheet", add[0]},
		{"secret.css", plain, "secret", newRule("#" + secret.Mark)},
		{"wide.css", "\xff\xfe" + plain, "UTF-16", add[0]},
	} {
		plan := patch.New(place(t, c.name, c.text, c.fix))
		if len(plan.Files) > 0 || len(plan.LeftAlone) != 1 || !strings.Contains(plan.LeftAlone[0].Reason, c.reason) {
			t.Errorf("%s: %+v", c.name, plan)
		}
	}
	plan := apply(t, place(t, "twice.css", plain, rewrite[0], media[0]))
	if read(t, "twice.css") != ".a { width: 100% }" || len(plan.LeftAlone) != 1 {
		t.Errorf("two fixes of one property: %+v", plan)
	}
}

func TestPageTextCannotEndTheRule(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, text := range []string{
		"a } b {", "a; color: red", `"</style><p>"`, "a /* b", `"a`, `a\`, "url(a", "calc(1", "a)", "(a]", "@import a", `"#{$a}"`, "a // b", "a\x00", `"<?php"`,
	} {
		for _, fix := range list(setting("top: "+text), newRule(text), with(add[0], func(fix *report.Fix) { fix.Media = text })) {
			if plan := patch.New(place(t, "A.vue", "<style lang=scss>.a { §width: 400px }</style>", fix)); len(plan.Files) > 0 {
				t.Errorf("%q was written: %s", text, plan.Files[0].After)
			}
		}
	}
	if plan := patch.New(place(t, "a.css", ".a { §width: 400px }", newRule(`.md\:w-\[3px\] > [title="a;b"]:not(p)`))); len(plan.Files) != 1 {
		t.Errorf("a harmless selector was refused: %+v", plan)
	}
}

func TestOnlyTriedFixesOfRealBugsAreUsedOnce(t *testing.T) {
	verified := func(fix report.Fix) *report.Fix {
		return new(with(fix, func(fix *report.Fix) { fix.Verified = true }))
	}
	fixes, left := patch.Fixes([]report.Finding{
		{Fix: verified(add[0]), MayBeIntentional: true}, {Fix: verified(add[0])}, {Fix: verified(add[0])},
		{Fix: &rewrite[0]}, {}, {Fix: verified(media[0]), MayBeIntentional: true},
	})
	if len(fixes) != 1 || fixes[0].Declarations[0] != "min-width: 0" || len(left) != 1 || left[0].Fix.Media == "" {
		t.Errorf("got %+v and %+v", fixes, left)
	}
}

func TestWritingKeepsModesLinksAndOthersChanges(t *testing.T) {
	t.Chdir(t.TempDir())
	fixes := place(t, "real.css", ".a { §width: 400px }", rewrite[0], add[0])
	fixes[1].File = "link.css"
	if os.Chmod("real.css", 0o640) != nil || os.Symlink("real.css", "link.css") != nil {
		t.Fatal("cannot set the files up")
	}
	file := apply(t, fixes).Files[0]
	info, _ := os.Stat("real.css")
	if _, err := os.Readlink("link.css"); err != nil || info.Mode() != 0o640 || read(t, "link.css") != ".a { width: 100%; min-width: 0 }" {
		t.Errorf("%v, %v, %s", err, info.Mode(), read(t, "link.css"))
	}
	if err := file.Restore(); err != nil || read(t, "real.css") != file.Before {
		t.Errorf("not restored: %v", err)
	}
	if write(t, "real.css", "edited"); file.Write() == nil || file.Restore() == nil || read(t, "real.css") != "edited" {
		t.Error("another program's change was lost")
	}
	if os.Chmod(write(t, "real.css", file.Before), 0o444) != nil || file.Write() == nil {
		t.Error("a read-only file was written")
	}
}

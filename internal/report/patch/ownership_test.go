package patch_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/report/patch"
)

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

const rule = ".a { width: 400px }\n"

func TestOwnership(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, ".git/HEAD", "")
	write(t, ".gitignore", "\ufeffpublic/assets/\r\n*.gen.css\r\n!kept.gen.css\r\n")
	write(t, "theme.scss", rule)
	minified := strings.Repeat(".a{width:400px}", 60)
	for kind, files := range map[patch.Kind]map[string]string{
		patch.Own: {
			"site.css": rule, "kept.gen.css": rule, "public/site.css": rule, "src/pages/build/page.css": rule,
			"site-override.css": rule, "app-MainMenu.css": rule, "theme-20240101.css": rule, "app-Header01.css": rule, "my-side-bar.css": rule,
			"short.css":   ".a{width:400px}.b{width:1px}",
			"notice.css":  "/*! Copyright Acme. Apache License, Version 2.0 */\n" + rule,
			"style.css":   "/*\nTheme Name: Ours\nVersion: 1.0.2\nLicense: GPL\n*/\n" + rule,
			"posts.css":   "/* Styles for user-generated content. Do not edit the colours without asking. */\n" + rule,
			"reset.css":   minified + "\n" + strings.Repeat(rule, 60),
			"picture.css": ".a { background: url(data:image/png;base64," + strings.Repeat("A", 3000) + ") }",
			"page.html":   "<!doctype html><script>" + minified + "</script><style>" + rule + "</style>",
		},
		patch.Generated: {
			"dist/site.css": rule, "apps/web/Build/site.css": rule, "public/assets/a.css": rule, "a.gen.css": rule, "theme.css": rule,
			"site.min.css": rule, "index-CuFiWmeA.css": rule, "main.3f2a1b9c.chunk.css": rule, "app-5XK2QJ7M.css": rule,
			"packed.css":   minified,
			"packed.html":  "<style>" + minified + "</style>",
			"mapped.css":   rule + "/*# sourceMappingURL=mapped.css.map */",
			"tokens.css":   "\ufeff/**\r\n * Do not edit directly\r\n */\r\n" + rule,
			"tailwind.css": "/*! tailwindcss v4.1.0 | MIT License */\n" + rule,
			"hugo.html":    `<!doctype html><meta name="generator" content="Hugo">`,
		},
		patch.Vendored: {
			"node_modules/ui/dist/ui.css": rule, "css/Vendor/ui.css": rule,
			"ui.css": "@charset \"UTF-8\";\n/*!\n * Some UI v5.3.3\n * Licensed under MIT\n */\n" + rule,
		},
	} {
		for name, content := range files {
			if got := patch.Ownership(write(t, name, content)); got.Kind != kind || (got.Reason == "") != (kind == patch.Own) {
				t.Errorf("%s: got %+v, want kind %d", name, got, kind)
			}
		}
	}
	for _, name := range []string{"", "missing.css", "dist", "http://localhost:5173/site.css"} {
		if got := patch.Ownership(name); got.Kind != patch.Elsewhere {
			t.Errorf("%q: got %+v", name, got)
		}
	}
	if err := os.Symlink("node_modules/ui/dist/ui.css", "link.css"); err != nil {
		t.Fatal(err)
	}
	if got := patch.Ownership("link.css"); got.Kind != patch.Vendored {
		t.Errorf("a link to a library's file: got %+v", got)
	}
}

func TestOnlyFoldersInsideTheProjectCount(t *testing.T) {
	top := t.TempDir()
	write(t, filepath.Join(top, "build/repository/.git"), "gitdir: elsewhere")
	t.Chdir(filepath.Dir(write(t, filepath.Join(top, "out/working/site.css"), rule)))
	for name, want := range map[string]patch.Kind{
		"build/repository/css/site.css":  patch.Own,
		"build/repository/dist/site.css": patch.Generated,
		"out/working/site.css":           patch.Own,
		"out/working/dist/site.css":      patch.Generated,
		"vendor/copy/site.css":           patch.Own,
		"node_modules/ui/site.css":       patch.Vendored,
	} {
		if got := patch.Ownership(write(t, filepath.Join(top, name), rule)); got.Kind != want {
			t.Errorf("%s: got %+v, want kind %d", name, got, want)
		}
	}
}

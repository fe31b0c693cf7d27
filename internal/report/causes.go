package report

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/browser/generatedid"
)

// CSSTool is the command whose targets are source files. A finding in two of them takes two edits, so none is shared.
const CSSTool = "koder-css-audit"

// GroupByCause gathers the items that have one key on different pages, in the order first seen, and names each item's group.
// Two items of one page are never joined: the run has already told them apart.
func GroupByCause[T any](r *Report, items []T, describe func(T) (page, key string)) (shared [][]T, names []string) {
	type onPage struct{ page, key string }
	seen, positions := map[onPage]int{}, map[string]int{}
	for _, item := range items {
		page, key := describe(item)
		if r.Tool == CSSTool {
			key = join(page, key)
		}
		seen[onPage{page, key}]++
		name := digest(join(key, fmt.Sprint(seen[onPage{page, key}])))
		at, known := positions[name]
		if !known {
			at, positions[name], shared = len(shared), len(shared), append(shared, nil)
		}
		shared[at], names = append(shared[at], item), append(names, name)
	}
	return shared, names
}

func join(parts ...string) string { return strings.Join(parts, "\x00") }

var figures = regexp.MustCompile(`\d+(\.\d+)?`)

// CauseKey is equal for one finding on two pages. Where it errs, it keeps them apart.
func (f Finding) CauseKey() (page, key string) {
	// One stylesheet's declaration is proof enough. Otherwise the content must agree, or for want of any, the figures.
	wording, content := figures.ReplaceAllString(stripSelector(f.Message), "#"), ""
	source := f.Guess()
	if !source.IsShared(f.Target) || strings.HasSuffix(source.Declaration, "100%") {
		content = cmp.Or(f.Element.Text, f.Message)
	}
	if f.Element.Selector == "" {
		wording = f.Message
	}
	return f.Target, join(f.Rule, string(f.Severity), f.Element.subject(), source.key(f.Target), wording, content)
}

// CauseKey is that of its finding, with its reference.
func (k Known) CauseKey() (page, key string) {
	page, key = k.Finding.CauseKey()
	return page, join(key, k.AllowedBy)
}

// CauseKey is equal for one exemption on two pages.
func (e Exemption) CauseKey() (page, key string) {
	return e.Target, join(e.Rule, e.Reference, e.Note, e.Element.subject(), e.Source.key(e.Target))
}

// CauseKey is equal for one skip on two pages.
func (s Skip) CauseKey() (page, key string) {
	return s.Target, join(string(s.Kind), s.Rule, s.Reason, s.element().subject(), s.Source.key(s.Target))
}

// CauseKey is equal for one failure on two pages.
func (f Failure) CauseKey() (page, key string) { return f.Target, f.Message }

func (s Skip) element() Element { return *cmp.Or(s.Element, &Element{}) }

// IsShared reports whether the declaration is in a file that other pages can load too.
func (s *Source) IsShared(target string) bool {
	return s != nil && s.File != "" && !s.isIn(target) && !strings.HasPrefix(strings.ToLower(path.Ext(s.File)), ".htm")
}

func (s *Source) isIn(target string) bool {
	page, _, _ := strings.Cut(target, "#")
	return s.File == target || filepath.Clean(s.File) == filepath.Clean(page)
}

// key has no position for a page's own styles, which a template repeats on different lines.
func (s *Source) key(target string) string {
	switch {
	case s == nil:
		return ""
	case s.IsShared(target):
		return join(s.Position(), s.Declaration)
	}
	return s.Declaration
}

const stateNames = `(?:[\w-]*[-_])?(?:active|current|selected|open|opened|expanded|collapsed|show|focus|focused|scrolled)` +
	`|is-current[\w-]*|current[-_](?:menu|page)[\w-]*`

var (
	// stateClass marks where the visitor is, as .active does in a menu, so it differs from page to page.
	stateClass     = regexp.MustCompile(`^(?:` + stateNames + `)$`)
	classOrOrdinal = regexp.MustCompile(`\.[\w-]+|:nth-[\w-]+\(\d+\)`)
	// numberedID, such as post-123, is good for a selector, but a template gives it another number on each page.
	numberedID = regexp.MustCompile(`:|\d{3}`)
)

func stripSelector(selector string) string {
	return classOrOrdinal.ReplaceAllStringFunc(selector, func(part string) string {
		if part[0] == ':' || stateClass.MatchString(part[1:]) {
			return ""
		}
		return part
	})
}

// subject names an element by what stays the same from page to page, and from one build to the next.
func (e Element) subject() string {
	if id := e.LastingID(); id != "" {
		return "#" + id
	}
	return e.Build()
}

// LastingID is the element's id, unless a library or a template seems to have made it up.
func (e Element) LastingID() string {
	if generatedid.Is(e.ID) || numberedID.MatchString(e.ID) {
		return ""
	}
	return e.ID
}

// Build is the element's kind without the classes that come and go, as steps such as "a..nav.wide" joined by "<".
// With no kind, it is the selector without those classes and without positions.
func (e Element) Build() string {
	if e.Kind == "" {
		return stripSelector(e.Selector)
	}
	steps := strings.Split(e.Kind, "<")
	for i, step := range steps {
		tag, classes, _ := strings.Cut(step, ".")
		classes, pseudo, _ := strings.Cut(classes, "::")
		kept := slices.DeleteFunc(strings.Fields(classes), func(class string) bool {
			return tag == "body" || tag == "html" || stateClass.MatchString(class)
		})
		slices.Sort(kept)
		steps[i] = strings.Join(append([]string{tag, pseudo}, kept...), ".")
	}
	return strings.Join(steps, "<")
}

// Position is such as "app.css:41:3".
func (s Source) Position() string {
	switch {
	case s.Line == 0:
		return s.File
	case s.Column == 0:
		return fmt.Sprintf("%s:%d", s.File, s.Line)
	}
	return fmt.Sprintf("%s:%d:%d", s.File, s.Line, s.Column)
}

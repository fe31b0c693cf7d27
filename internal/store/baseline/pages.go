package baseline

import (
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store"
)

// page is one target of the run, with all that the run and the baseline say of it.
type page struct {
	// name is the page's name in the report, and key its name in the file.
	name, key  string
	judged     report.Target
	scope      report.Scope
	skips      []report.Skip
	exemptions []report.Exemption
	// inconclusive is set when a finding's absence from the page does not prove that it was fixed.
	inconclusive bool
	// usualErrors is nil if the file has no record of them.
	usualErrors []string
	// mayHide is set when the page has a new error, and some known finding was not seen. hidingError is that error, if the
	// run looked for the finding.
	mayHide     bool
	hidingError string

	pairs   []*pair
	entries []*entry
}

type pages struct {
	list          []*page
	byName, byKey map[string]*page
}

func pagesOf(r *report.Report, entries []entry) *pages {
	all := &pages{byName: map[string]*page{}, byKey: map[string]*page{}}
	for _, target := range r.Targets {
		p := all.named(target.Target)
		p.judged, p.inconclusive = target, r.Incomplete
	}
	for _, f := range r.Findings {
		all.named(f.Target)
	}
	for _, skip := range r.Skipped {
		p := all.named(skip.Target)
		p.skips = append(p.skips, skip)
	}
	for _, exemption := range r.Exemptions {
		p := all.named(exemption.Target)
		p.exemptions = append(p.exemptions, exemption)
	}
	for _, failure := range r.Failures {
		all.named(failure.Target).inconclusive = true
	}
	all.giveKeys(r, entries)
	return all
}

func (all *pages) named(name string) *page {
	if all.byName[name] == nil {
		all.byName[name] = &page{name: name, inconclusive: true}
		all.list = append(all.list, all.byName[name])
	}
	return all.byName[name]
}

// giveKeys keeps a loopback port, or bytes that are not UTF-8, only where that tells two pages apart, in this run or in the
// one that wrote the file.
func (all *pages) giveKeys(r *report.Report, entries []entry) {
	names, uses, listed := map[string]bool{}, map[string]int{}, map[string]bool{}
	for _, p := range all.list {
		names[p.name] = true
	}
	if r.Shard != nil {
		for _, name := range r.Shard.Pages {
			names[name] = true
		}
	}
	for name := range names {
		uses[portable(name)]++
	}
	for _, e := range entries {
		listed[e.Target] = true
	}
	for _, p := range all.list {
		if p.key, p.scope = portable(p.name), r.Scope; uses[p.key] > 1 || listed[exactKey(p.name)] {
			p.key = exactKey(p.name)
		}
		all.byKey[p.key] = p
	}
}

func exactKey(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	return (&url.URL{Path: filepath.ToSlash(name)}).EscapedPath()
}

var loopback = regexp.MustCompile(`(?i)\b(https?)://(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?(?:/|$)`)

func withoutPorts(text string) string { return loopback.ReplaceAllString(text, "$1://localhost/") }

// portable names a page in the same way on every machine.
func portable(name string) string {
	address, err := url.Parse(name)
	switch {
	case name == "":
		return ""
	case err == nil && address.Scheme == "file":
		name = address.Path
	case strings.Contains(name, "://"):
		return store.AsStored(withoutPorts(name))
	}
	if here, err := filepath.Abs("."); err == nil && filepath.IsAbs(name) {
		if relative, err := filepath.Rel(here, name); err == nil && filepath.IsLocal(relative) {
			name = relative
		}
	}
	return store.AsStored(filepath.ToSlash(filepath.Clean(name)))
}

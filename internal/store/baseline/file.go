package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store"
)

const (
	version  = 1
	limitMiB = 64
)

type heading struct {
	Version int    `json:"version"`
	Tool    string `json:"tool"`
}

type file struct {
	heading
	Findings []entry       `json:"findings"`
	Pages    []usualErrors `json:"pages"`
}

func read(path, tool string) (file, error) {
	const fix = "fix it, or restore it from version control"
	var f file
	err := store.Read(path, version, limitMiB, &f)
	if corrupt := (*store.CorruptError)(nil); errors.As(err, &corrupt) {
		return f, fmt.Errorf("%w: %s", err, fix)
	} else if err != nil {
		return f, err
	}
	if f.Tool != tool {
		return f, fmt.Errorf("its \"tool\" is %q, not %s: give each command a baseline of its own", f.Tool, tool)
	}
	for i := range f.Findings {
		if problem := f.Findings[i].normalize(); problem != "" {
			return f, fmt.Errorf("its finding %d %s: %s", i+1, problem, fix)
		}
	}
	return f, nil
}

// normalize tidies an entry that may have been edited by hand, and describes any problem that it cannot fix.
func (e *entry) normalize() (problem string) {
	e.Target, e.AllowedBy = strings.TrimSpace(e.Target), strings.TrimSpace(e.AllowedBy)
	e.Rule = strings.ToLower(strings.TrimSpace(e.Rule))
	e.Category = strings.ToUpper(strings.TrimSpace(e.Category))
	e.Severity = report.Severity(strings.ToLower(strings.TrimSpace(string(e.Severity))))
	switch {
	case e.Target == "" || e.Rule == "":
		return `lacks a "target" or a "rule"`
	case e.AllowedBy == "":
		return `has no "allowedBy" reference`
	case e.Severity != report.Error && e.Severity != report.Warning:
		return `has a "severity" that is neither error nor warning`
	}
	return ""
}

// text has one finding per line, in an order that does not depend on the run.
func (f file) text() []byte {
	entries := slices.Clone(f.Findings)
	slices.SortFunc(entries, func(a, b entry) int {
		if order := cmp.Or(cmp.Compare(a.Target, b.Target), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Element.Selector, b.Element.Selector)); order != 0 {
			return order
		}
		return slices.Compare(store.Line(a), store.Line(b))
	})
	pages := slices.SortedFunc(slices.Values(f.Pages), func(a, b usualErrors) int { return cmp.Compare(a.Target, b.Target) })
	return append(store.Object(f.heading, store.List("findings", entries), store.List("pages", pages)), '\n')
}

package report

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
)

// BlockedScript is a script that the run did not let pages load, and that they show no sign of needing.
type BlockedScript struct {
	// URL has no query, which analytics vary from page to page.
	URL     string   `json:"url"`
	Targets []string `json:"targets"`
}

// BlockedOn gives the Blocked of one page's finding.
func BlockedOn(target, address string) []BlockedScript {
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		address = address[:end]
	}
	return []BlockedScript{{URL: address, Targets: []string{target}}}
}

// Origin is what --allow-origin would take.
func (b BlockedScript) Origin() string {
	address, err := url.Parse(b.URL)
	if err != nil {
		return b.URL
	}
	return address.Scheme + "://" + address.Host
}

// joinBlocked puts the summary of each group in the place of its first item.
func joinBlocked[T any](items []T, open func(*T) (f *Finding, group string)) []T {
	kept, positions, members := items[:0:0], map[string]int{}, map[string][]Finding{}
	for i := range items {
		f, group := open(&items[i])
		if len(f.Blocked) > 0 && f.Severity == Warning && f.Worse == "" {
			if members[group] = append(members[group], *f); len(members[group]) > 1 {
				continue
			}
			positions[group] = len(kept)
		}
		kept = append(kept, items[i])
	}
	for group, findings := range members {
		if len(findings) > 1 {
			f, _ := open(&kept[positions[group]])
			*f = summaryOf(findings)
		}
	}
	return kept
}

func summaryOf(findings []Finding) Finding {
	summary, targets := findings[0], map[string][]string{}
	for _, f := range findings {
		summary.Cells, summary.Renderers = union(summary.Cells, f.Cells, sameCell), union(summary.Renderers, f.Renderers, equal)
		for _, script := range f.Blocked {
			targets[script.URL] = append(targets[script.URL], script.Targets...)
		}
	}
	summary.Blocked, summary.AbsentIn = nil, nil
	for address, pages := range targets {
		summary.Blocked = append(summary.Blocked, BlockedScript{address, slices.Compact(pages)})
	}
	slices.SortFunc(summary.Blocked, func(a, b BlockedScript) int { return cmp.Compare(a.URL, b.URL) })
	var origins []string
	for _, script := range summary.Blocked {
		origins = append(origins, script.Origin())
	}
	// It has no count of pages, since the fingerprint is made from it.
	summary.Message = "scripts from " + strings.Join(slices.Compact(origins), ", ") + " were blocked, which may change the layout"
	summary.Hint = "analytics can stay blocked; if a script draws or styles a page, name its origin in --allow-origin"
	return summary
}

// BlockedTargets lists the pages that a summary of blocked scripts stands for. It is empty for any other finding.
func (f Finding) BlockedTargets() (targets []string) {
	seen := map[string]bool{}
	for _, script := range f.Blocked {
		for _, target := range script.Targets {
			if !seen[target] {
				targets, seen[target] = append(targets, target), true
			}
		}
	}
	return targets
}

package display

import (
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// JoinSkips makes one skip of the content rules that a renderer cannot run on a page. Its Rule is the category's letter.
func JoinSkips(skips []report.Skip) (joined []report.Skip) {
	type key struct {
		target, renderer string
		kind             report.SkipKind
	}
	content := contentRules()
	positions, lacking := map[key]int{}, map[int][]string{}
	for _, skip := range skips {
		if skip.Renderer == "" || skip.Element != nil || !slices.Contains(content, skip.Rule) {
			joined = append(joined, skip)
			continue
		}
		at, known := positions[key{skip.Target, skip.Renderer, skip.Kind}]
		if !known {
			at, joined = len(joined), append(joined, skip)
			positions[key{skip.Target, skip.Renderer, skip.Kind}] = at
		}
		if !slices.Contains(lacking[at], skip.Rule) {
			lacking[at] = append(lacking[at], skip.Rule)
		}
	}
	for at, rules := range lacking {
		if len(rules) == 1 {
			continue
		}
		what := matrix.Content.Title()
		if len(rules) < len(content) {
			what = strings.Join(rules, ", ")
		}
		skip := &joined[at]
		skip.Rule, skip.Cells, skip.Reason = string(matrix.Content), nil, fmt.Sprintf("the renderer %s did not measure enough for %s", skip.Renderer, what)
	}
	return joined
}

func contentRules() (ids []string) {
	for _, rule := range audits.Rules() {
		if rule.Category == matrix.Content {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}

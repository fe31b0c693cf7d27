package engine

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
	"github.com/koder-dev/koder-audit/internal/engine/judging"
	"github.com/koder-dev/koder-audit/internal/engine/plan"
	"github.com/koder-dev/koder-audit/internal/report"
)

// selectorCheck has the browser judge the user's selectors on one page, since only it knows which are valid.
type selectorCheck struct {
	selectors []plan.Selector

	mutex            sync.Mutex
	answered         bool
	invalid, matched []string
}

// open lists the selectors about which more can be learned.
func (c *selectorCheck) open() (texts []string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, s := range c.selectors {
		if !c.answered || s.Allows && !slices.Contains(c.invalid, s.Text) && !slices.Contains(c.matched, s.Text) {
			texts = append(texts, s.Text)
		}
	}
	return texts
}

func (c *selectorCheck) collector(session contract.Session) judging.Collector {
	return func(ctx context.Context, _ *judging.Result, _ *contract.Measurement) error {
		open := c.open()
		if len(open) == 0 {
			return nil
		}
		// Another's renderer need not know this probe, and no verdict rests on it.
		if answer, unknown := inpage.TrySelectors.Ask(ctx, session, open); unknown == nil {
			c.mutex.Lock()
			defer c.mutex.Unlock()
			c.answered, c.invalid, c.matched = true, append(c.invalid, answer.Invalid...), append(c.matched, answer.Matched...)
		}
		return nil
	}
}

// addTo makes an invalid selector a skip and not a failure, since it hides nothing: what it was to exempt is reported,
// and a step that is taken fails by itself.
func (c *selectorCheck) addTo(part *report.Report, complete bool) {
	for _, s := range c.selectors {
		switch {
		case slices.Contains(c.invalid, s.Text):
			effect := "this step cannot be taken"
			if s.Allows {
				effect = "this exemption is ignored"
			}
			reason := fmt.Sprintf("%s: `%s` is not a valid CSS selector, so %s: check its spelling", s.Place, s.Text, effect)
			part.Skipped = append(part.Skipped, report.Skip{Kind: report.Undecided, Scope: report.InRun, Reason: reason})
		case s.Allows && c.answered && complete && len(part.Targets) > 0 && !slices.Contains(c.matched, s.Text):
			if target := &part.Targets[0]; !slices.Contains(target.Unmatched, s.Text) {
				target.Unmatched = append(target.Unmatched, s.Text)
			}
		}
	}
}

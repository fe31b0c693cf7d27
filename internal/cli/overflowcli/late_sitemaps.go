package overflowcli

import (
	"context"
	"maps"
	"slices"

	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/engine"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
)

const shardedSitemapHint = "; if it is a sitemap, save it to a file and name that, since every shard must know its pages from the start"

// suspectsSitemap reports whether a named URL has turned out to be no page, so that the pages must be found again.
func (s *settings) suspectsSitemap(failures ...report.Failure) bool {
	return !s.Attached && s.finder.NoteFailures(s.names, failures, s.config.Conceal)
}

// addLateSitemaps audits the pages of the sitemaps that were taken for pages. It audits no page twice.
func (r *auditRun) addLateSitemaps(ctx context.Context, runners []*engine.Runner, found targets.Found, result *report.Report, meter *cli.Progress) (targets.Found, *report.Report) {
	if r.share != nil {
		for i, failure := range result.Failures {
			if r.suspectsSitemap(failure) {
				result.Failures[i].Message += shardedSitemapHint
			}
		}
		return found, result
	} else if result.Incomplete || !r.suspectsSitemap(result.Failures...) {
		return found, result
	}
	audited := pageNames(found.Pages)
	found = r.find(ctx, runners[0], runners[0], meter)
	added := r.judge(ctx, runners, slices.DeleteFunc(slices.Clone(found.Pages), func(page targets.Page) bool { return slices.Contains(audited, page.Name) }), meter)
	parts := result.Split()
	maps.Copy(parts, added.Split())
	result = parts.Join(pageNames(found.Pages))
	result.Incomplete = added.Incomplete
	return found, result
}

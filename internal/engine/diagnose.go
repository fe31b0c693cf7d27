package engine

import (
	"context"
	"slices"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/judging"
	"github.com/koder-dev/koder-audit/internal/engine/origin"
	"github.com/koder-dev/koder-audit/internal/engine/repair"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// auditedPage is what Diagnose needs of a page's audit.
type auditedPage struct {
	page    targets.Page
	options *Options
	steps   map[string][]contract.Step
	layouts []repair.Layout
}

func collectShape(_ context.Context, result *judging.Result, measurement *contract.Measurement) error {
	result.Shape = repair.ShapeOf(measurement.Tree)
	return nil
}

// summary has the judged cells, and of a sweep, the widths at which a finding starts or ends.
func (a *pageAudit) summary(findings []report.Finding) auditedPage {
	results := slices.Clone(a.results)
	for _, f := range findings {
		for _, widths := range f.Widths {
			results = append(results, a.swept.Results[widths.From], a.swept.Results[widths.To])
		}
	}
	summary, listed := auditedPage{page: a.page, options: a.options, steps: a.steps}, map[*judging.Result]bool{}
	for _, result := range results {
		if result != nil && result.Verdict.Judged && !listed[result] {
			listed[result] = true
			verdict := audits.Verdict{Findings: result.Verdict.Findings, Gaps: result.Verdict.Gaps}
			summary.layouts = append(summary.layouts, repair.Layout{Cell: result.Cell, Verdict: verdict, Shape: result.Shape, IsSeam: result.Seam != nil})
		}
	}
	return summary
}

// maxPagesTried bounds the pages on which a finding that many share is looked into. The others take over the answer.
const maxPagesTried = 3

// Diagnose opens the pages of a report's findings again, and finds each one's cause, its place in the user's code and a
// fix. Call it after the known findings have been taken out. Progress is called once for each finding.
func (r *Runner) Diagnose(ctx context.Context, result *report.Report, progress func()) {
	var findings []*report.Finding
	for i := range result.Findings {
		findings = append(findings, &result.Findings[i])
	}
	shared, _ := report.GroupByCause(result, findings, (*report.Finding).CauseKey)
	postponed := map[*report.Finding]*report.Finding{}
	for _, group := range shared {
		for _, f := range group[min(len(group), maxPagesTried):] {
			postponed[f] = group[0]
		}
	}
	tracer := origin.Tracer{Within: r.servers.Within}
	r.diagnoseAll(ctx, &tracer, slices.DeleteFunc(slices.Clone(findings), func(f *report.Finding) bool { return postponed[f] != nil }), progress)
	r.diagnoseAll(ctx, &tracer, slices.DeleteFunc(findings, func(f *report.Finding) bool {
		return postponed[f] == nil || inherit(f, postponed[f], progress)
	}), progress)
}

// inherit gives a finding the diagnosis of its like on another page. It is false if that is a fix in the other page's
// own styles, since this page then needs one of its own.
func inherit(f, like *report.Finding, progress func()) bool {
	isShared := func(file string) bool { return (&report.Source{File: file}).IsShared(like.Target) }
	if fix := like.Fix; fix != nil && fix.File != "" && !isShared(fix.File) {
		return false
	} else if fix != nil {
		f.Fix = new(*fix)
		f.Fix.Verified, f.Fix.CutShort, f.Fix.Picture = false, false, nil
	}
	if f.NoFix = like.NoFix; like.Suspect != nil && like.Source.IsShared(like.Target) {
		f.SetSource(like.Source)
	}
	if like.Origin != nil && isShared(like.Origin.File) {
		f.Origin = like.Origin
	}
	progress()
	return true
}

func (r *Runner) diagnoseAll(ctx context.Context, tracer *origin.Tracer, findings []*report.Finding, progress func()) {
	var order []string
	byTarget := map[string][]*report.Finding{}
	for _, f := range findings {
		if byTarget[f.Target] == nil {
			order = append(order, f.Target)
		}
		byTarget[f.Target] = append(byTarget[f.Target], f)
	}
	r.Each(ctx, len(order), func(at int) {
		target := order[at]
		left := len(byTarget[target])
		advance := func() {
			left--
			progress()
		}
		if audited, found := r.audited.Load(target); found && ctx.Err() == nil {
			r.diagnosePage(ctx, tracer, audited.(auditedPage), byTarget[target], advance)
		}
		for left > 0 {
			advance()
		}
	})
}

func (r *Runner) diagnosePage(ctx context.Context, tracer *origin.Tracer, audited auditedPage, findings []*report.Finding, progress func()) {
	renderer, err := r.renderers.Current(ctx)
	if err != nil || !renderer.Info.Can(contract.Restyling) {
		return
	}
	where, access, err := r.prepare(ctx, audited.page)
	defer where.Page.Release()
	if err != nil {
		return
	}
	audit := &pageAudit{options: audited.options, page: audited.page, where: where, access: access}
	page := repair.Page{Info: renderer.Info, Where: where, Rules: audited.options.Audit, Layouts: audited.layouts, Tracer: tracer}
	// A test's page is not restyled, and its time is short.
	if !r.options.Attached {
		page.Budget = r.options.FixBudget
	}
	if audit.suitsAnySize(renderer.Info, matrix.DefaultState) {
		// In order of size, since another kind of device needs another load.
		page.Guards = slices.SortedFunc(slices.Values(comparedWith(nil, true)), func(a, b matrix.Viewport) int { return a.Width - b.Width })
	}
	page.Open = func(ctx context.Context, state string) (contract.Session, func(), error) {
		return audit.open(ctx, renderer, audited.steps[state])
	}
	page.Diagnose(ctx, findings, progress)
}

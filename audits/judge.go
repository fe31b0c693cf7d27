package audits

import (
	"context"
	"slices"
	"time"

	"github.com/koder-dev/koder-audit/audits/internal/modal"
	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/audits/internal/reach"
	"github.com/koder-dev/koder-audit/audits/internal/readiness"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Options choose what is judged.
type Options struct {
	// Categories is matrix.Categories when empty.
	Categories []matrix.Category
	// Levels sets rules and categories to LevelError, LevelWarning or LevelOff. A key is a rule's ID or a category's letter.
	Levels map[string]Level `json:",omitempty"`
	// Variants are those in which the page is measured again.
	Variants []matrix.VariantName `json:",omitempty"`
	// WCAG turns on keyboard and touch (G) and the variants that test a success criterion, and makes what they prove an error.
	WCAG bool `json:",omitempty"`
	// ViewportsChosen is set when the user named the viewports, so that keyboard and touch (G) is checked at each.
	ViewportsChosen bool `json:",omitempty"`
	// CompareAt lists the viewports at which the page may also be measured, to tell a fault from a design.
	CompareAt []matrix.Viewport `json:"-"`
	// Strict reports the boxes that cross an edge and would be ignored.
	Strict bool
	// Explain lists those boxes, by reason.
	Explain bool
	// BlameOnlyToGroup leaves out a finding's Blame unless it decides which elements are one finding. That is far quicker
	// on a page with many findings.
	BlameOnlyToGroup bool `json:"-"`
	// Allowed turns rules off for markup that the team does not own.
	Allowed []Allowance
	// SafeAreaSpec, if it is set, is the document that the hint of static-vh names in place of Koder's.
	SafeAreaSpec *string `json:",omitempty"`
	// Timeout bounds each call on the session, if it is set.
	Timeout time.Duration `json:"-"`
}

// Judge applies the rules to the cells of one session. Give it each viewport's cells in the order of Plan.
type Judge struct {
	renderer probe.Renderer
	options  Options
	plain    plainCell
	// mayVary is set when the last verdict rests on input or timing.
	mayVary bool
	// recurs says, for each error that has been looked for again, whether it happened again.
	recurs map[string]bool
	// pending decides the last verdict's candidates, by the plain layouts in others.
	pending []pendingComparison
	others  map[matrix.Cell]*otherLayout
}

// plainCell is what the other cells of a viewport are compared with.
type plainCell struct {
	hasTextField bool
	reach        reach.Plain
	scrolls      probe.ScrollResults
}

// NewJudge takes the session whose probes the rules may use, as far as info declares them. It may be nil.
func NewJudge(info contract.Info, session contract.Session, options Options) *Judge {
	return &Judge{
		renderer: probe.Renderer{Info: info, Session: session, Timeout: options.Timeout}, options: options,
		recurs: map[string]bool{}, others: map[matrix.Cell]*otherLayout{},
	}
}

// Wants reports whether a cell is worth measuring. If it is not because the renderer cannot, gap says so.
func (j *Judge) Wants(cell matrix.Cell) (wanted bool, gap *Gap) {
	if cell.Chrome.Kind == matrix.Keyboard && !j.plain.hasTextField {
		return false, nil
	}
	needs := map[matrix.ChromeKind]contract.Capability{
		matrix.URLBar: contract.URLBarState, matrix.SystemInsets: contract.SystemInsetStates, matrix.Keyboard: contract.KeyboardState,
	}[cell.Chrome.Kind]
	if cell.Variant().TextScale != 0 {
		needs = contract.TextScale
	} else if cell.VariantName != "" {
		needs = contract.VariantCapability(cell.VariantName)
	}
	if needs != "" && !j.renderer.Info.Can(needs) {
		return false, lacks(j.renderer.Info, "", needs)
	}
	return true, nil
}

// Cell judges the measurement that the session returned last. An error means that a probe failed.
func (j *Judge) Cell(ctx context.Context, cell matrix.Cell, measurement *contract.Measurement) (Verdict, error) {
	if at := slices.IndexFunc(measurement.Notices, func(n contract.Notice) bool { return n.Kind == contract.Unsupported }); at >= 0 {
		j.mayVary, j.pending = false, nil
		return Verdict{Gaps: []Gap{{Skipped: true, Reason: measurement.Notices[at].Detail}}}, nil
	}
	prober := probe.New(ctx, j.renderer, measurement.Tree)
	if cell.Chrome.Kind != matrix.NoChrome && cell.Variant().IsNone() {
		// Chrome does not change whether input moves a scroller.
		prober.Reuse(j.plain.scrolls)
	}
	c := newRuleContext(visibility.New(cell, measurement), prober, j.options, j.plain.reach)
	hasContent := checkReadiness(c)
	if c.verdict.Failure != "" {
		return c.verdict, prober.Err()
	}
	if layer, behind, found := modal.Find(c.View, prober); found {
		c.Cover(layer, behind)
		c.verdict.Covered = behind
		c.skipBehind(layer)
	}
	for _, rule := range inRunningOrder() {
		if rule.check != nil && j.options.isOn(rule) && (rule.Category == "" || rule.chooses(cell, j.options)) {
			j.run(rule, c)
		}
	}
	c.verdict.Judged = c.verdict.Judged && (hasContent || slices.ContainsFunc(c.verdict.Findings, needsRepeat))
	if cell.Plain() {
		j.remember(c)
	}
	j.mayVary, j.pending = measurement.Scripted || c.reach.DependsOnInput(), c.pending
	j.keepForComparison(c.View)
	if len(j.options.CompareAt) == 0 {
		// With nothing to measure, it cannot fail.
		_ = j.compare(ctx, cell, &c.verdict)
	}
	return c.verdict, prober.Err()
}

// checkReadiness keeps a page that did not render from passing. It reports whether the page shows anything to judge.
func checkReadiness(c *ruleContext) (hasContent bool) {
	if !c.probe.Can(contract.Readiness) {
		return true
	}
	result := readiness.Check(c.View)
	c.verdict.Failure = result.Failure
	for _, part := range result.Undecided {
		c.undecided(part.Node, part.Reason)
	}
	return result.HasContent
}

func (j *Judge) run(rule *Rule, c *ruleContext) {
	check, gap := rule.checkFor(j.renderer.Info)
	if gap != nil {
		c.verdict.Gaps = append(c.verdict.Gaps, *gap)
		return
	}
	c.rule, c.drafts, c.judgedNothing = rule, nil, false
	if rule.Category == matrix.Content {
		c.beginContent()
	}
	check(c)
	publish(c)
	// A rule that needs no capability reads marks, and has judged no layout.
	c.verdict.Judged = c.verdict.Judged || rule.Category != "" && !c.judgedNothing && len(rule.Needs) > 0
}

func (j *Judge) remember(c *ruleContext) {
	j.plain = plainCell{}
	if hasChrome := c.Cell.Viewport.Device == matrix.Phone || c.probe.Can(contract.OwnScreens); !hasChrome {
		return
	}
	for field := range c.Drawn(geometry.TextField) {
		j.plain.hasTextField = j.plain.hasTextField || c.IsShown(field)
	}
	if slices.Contains(j.options.CategoriesOn(), matrix.Overlap) {
		j.plain.reach, j.plain.scrolls = c.reach.AsPlain(), c.probe.ScrollResults()
	}
}

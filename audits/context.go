package audits

import (
	"cmp"
	"sync"

	"github.com/koder-dev/koder-audit/audits/internal/animation"
	"github.com/koder-dev/koder-audit/audits/internal/content"
	"github.com/koder-dev/koder-audit/audits/internal/decorative"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/overflow"
	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/audits/internal/reach"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/cssaudit"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// ruleContext is what a rule is given: one cell, the means to ask about it, and the methods that take its results.
// What several rules need is worked out once, when it is first asked for.
type ruleContext struct {
	*visibility.View
	options    Options
	probe      *probe.Prober
	animations *animation.Sampler
	reach      *reach.Finder
	shapes     func() []decorative.Shape
	content    func() *content.Page

	// rule is the one that is running, and drafts are its findings so far.
	rule   *Rule
	drafts []finding.Draft
	// judgedNothing is set by a rule that had no means to judge anything.
	judgedNothing bool
	verdict       Verdict
	// pending has one entry for each of the verdict's candidates.
	pending []pendingComparison
	// skippedLayer is set once the verdict names a layer that blocks the page.
	skippedLayer bool
	beganContent bool
}

func newRuleContext(view *visibility.View, prober *probe.Prober, options Options, plain reach.Plain) *ruleContext {
	c := &ruleContext{View: view, options: options, probe: prober, rule: &Rule{}}
	c.animations = animation.NewSampler(view, prober, c.undecided)
	c.reach = reach.NewFinder(view, prober, c.animations, plain, c.skipBehind)
	c.shapes = sync.OnceValue(func() []decorative.Shape { return decorative.Shapes(view, c.animations) })
	c.content = sync.OnceValue(func() *content.Page { return content.New(view, prober, c.undecided) })
	return c
}

// severity is that of the running rule's findings, unless one may be intentional.
func (c *ruleContext) severity() Severity { return c.options.SeverityOf(*c.rule, c.Cell) }

// seeExplain ends a hint whose details are in the running rule's manual.
func (c *ruleContext) seeExplain() string { return "; see koder-overflow-audit explain " + c.rule.ID }

// report adds findings about elements.
func (c *ruleContext) report(drafts ...finding.Draft) { c.drafts = append(c.drafts, drafts...) }

// reportNotices adds a finding about the page as a whole, for each of the renderer's notices of a kind.
func (c *ruleContext) reportNotices(kind contract.NoticeKind, message func(contract.Notice) string) {
	for _, notice := range c.Measurement.Notices {
		if notice.Kind == kind {
			c.verdict.Findings = append(c.verdict.Findings, c.noticeFinding(notice, message(notice)))
		}
	}
}

func (c *ruleContext) noticeFinding(notice contract.Notice, message string) Finding {
	return Finding{Rule: c.rule.ID, Severity: c.severity(), Message: message, Hint: c.rule.Hint, Subject: cmp.Or(notice.Subject, notice.Detail)}
}

// undecided says that the rule could not decide about an element, or about the page if id is geometry.Screen.
func (c *ruleContext) undecided(id geometry.NodeID, reason string) {
	gap := Gap{Rule: c.rule.ID, Reason: reason, WarningOnly: c.rule.Category == matrix.Content && c.severity() == Warning}
	if id != geometry.Screen {
		gap.Element = &c.probe.Describe(id)[0]
	}
	c.verdict.Gaps = append(c.verdict.Gaps, gap)
}

// exempt lists a place where the page's authors have turned the rule off or loosened it.
func (c *ruleContext) exempt(id geometry.NodeID, exemption Exemption) {
	exemption.Rule, exemption.Element = c.rule.ID, c.probe.Describe(id)[0]
	c.verdict.Exemptions = append(c.verdict.Exemptions, exemption)
}

func (c *ruleContext) listOverflowExemptions(exemptions *overflow.Exemptions) {
	for _, each := range exemptions.All {
		c.exempt(each.Node, Exemption{Reference: each.Reference, Idle: !each.Used})
	}
}

// beginContent starts a rule of content (F). The first also lists what none of them checks.
func (c *ruleContext) beginContent() {
	if c.content().Begin(); c.beganContent {
		return
	}
	c.beganContent = true
	c.listOpaqueFrames()
	for _, mark := range c.Marks {
		if reference := finding.AllowedBy(mark.Value); mark.Kind == geometry.MarkOverlap && reference != "" {
			c.verdict.Exemptions = append(c.verdict.Exemptions, Exemption{Rule: string(matrix.Content), Element: c.probe.Describe(mark.Node)[0], Reference: reference})
		}
	}
}

// checkDeclared judges the winning declaration of one property on each node. What judge returns is reported, or listed
// as an exemption if a comment allows it. An error leaves the node undecided.
func (c *ruleContext) checkDeclared(nodes []geometry.NodeID, property string, judge func(id geometry.NodeID, value string, env cssaudit.Env) (*finding.Draft, error)) {
	for i, detail := range c.probe.Inspect(nodes, []string{property}) {
		if len(detail.Declarations) == 0 {
			continue
		}
		declaration := &detail.Declarations[0]
		d, err := judge(nodes[i], declaration.Value, cssaudit.Env{
			Width: c.Page.Width(), Height: c.Page.Height(), FontSize: detail.FontSize, RootFontSize: detail.RootFontSize,
			Var: func(name string) (string, bool) {
				value, defined := declaration.Variables[name]
				return value, defined
			},
		})
		switch {
		case err != nil:
			c.undecided(nodes[i], declaration.Name+": "+declaration.Value+" could not be evaluated: "+err.Error())
		case d == nil:
		case declaration.AllowedBy != "":
			c.verdict.Exemptions = append(c.verdict.Exemptions, Exemption{Rule: c.rule.ID, Element: detail, Reference: declaration.AllowedBy, Declaration: declaration})
		default:
			d.Node, d.Blame = nodes[i], declaration
			c.report(*d)
		}
	}
}

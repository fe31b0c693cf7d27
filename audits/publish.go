package audits

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/matrix"
)

// fault is a finding whose nodes have no names yet.
type fault struct {
	node nodeID
	// peers have the same fault through the same cause; related are the other boxes that take part.
	peers, related []nodeID
	message, hint  string
	cause          string
	// doubt says why it may be a design, which makes it a warning.
	doubt  string
	amount float64
	unit   string
	sample string
	// shown leaves out the culprit, and may leave out a victim that is the culprit.
	shown Evidence
	// suspects are searched in order for the declaration to blame, unless blame is already known.
	suspects []suspect
	blame    *contract.Declaration
}

// Bounds on one rule's findings in one cell, so that a page that is broken throughout is still read quickly.
const (
	mostFaults  = 500
	mostRelated = 50
	// Further boxes of one kind are taken to share the declaration of the last that was asked about.
	mostAskedOfAKind = 4
)

func (s *scene) report(f fault) { s.faults = append(s.faults, f) }

func (s *scene) undecided(id nodeID, reason string) {
	s.verdict.Gaps = append(s.verdict.Gaps, Gap{Rule: s.rule.ID, Reason: reason, Element: &s.describe(id)[0]})
}

// publish names the current rule's faults. Those on boxes that are built alike, with one declaration to blame, become
// one finding.
func (s *scene) publish() {
	faults := s.setAside(s.faults)
	s.faults = nil
	if len(faults) > mostFaults {
		// Errors go first, so that none is lost behind warnings.
		slices.SortStableFunc(faults, func(a, b fault) int { return min(len(a.doubt), 1) - min(len(b.doubt), 1) })
		s.undecided(faults[mostFaults].node, fmt.Sprintf("only the first %d faults are listed: fix those, and run again", mostFaults))
		faults = faults[:mostFaults]
	}
	nodes := make([]nodeID, len(faults))
	for i, f := range faults {
		nodes[i] = f.node
	}
	type likeness struct{ kind, doubt, hint, blame string }
	var groups []fault
	groupOf, asked, lastBlame := map[likeness]int{}, map[string]int{}, map[string]*contract.Declaration{}
	for i, detail := range s.describe(nodes...) {
		f, kind := faults[i], cmp.Or(detail.Kind, detail.Selector)
		if f.blame != nil && f.blame.Line > 0 {
			kind = ""
		} else if f.blame == nil {
			if asked[kind]++; asked[kind] <= mostAskedOfAKind {
				lastBlame[kind] = s.findBlame(f.suspects)
			}
			f.blame = lastBlame[kind]
		}
		like := likeness{kind, f.doubt, f.hint, place(f.blame)}
		if at, known := groupOf[like]; known {
			groups[at].peers = append(append(groups[at].peers, f.node), f.peers...)
			groups[at].related = append(groups[at].related, f.related...)
		} else {
			groupOf[like] = len(groups)
			groups = append(groups, f)
		}
	}
	for _, f := range groups {
		s.verdict.Findings = append(s.verdict.Findings, s.finding(f))
	}
}

func place(d *contract.Declaration) string {
	if d == nil {
		return ""
	}
	return fmt.Sprint(d.URL, d.Line, d.Column, d.Value)
}

// hintWithoutCSS is empty on the web and on a terminal, for which the rules have hints of their own.
func (s *scene) hintWithoutCSS() string {
	if info := s.judge.info; s.rule.terminal || info.Can(contract.Declarations) || info.Can(contract.ViewportMeta) {
		return ""
	}
	return map[matrix.Category]string{
		matrix.Overflow: "let it shrink or wrap, or put it in a scroller",
		matrix.Overlap:  "pad it, or the end of its scroller, by the safe area's or the keyboard's insets",
		matrix.Reach:    "make it fit, or put it in a scroller that input reaches",
	}[s.rule.Category]
}

func (s *scene) finding(f fault) Finding {
	finding := Finding{
		Rule: s.rule.ID, Severity: s.rule.Severity, Message: f.message, Hint: cmp.Or(s.hintWithoutCSS(), f.hint, s.rule.Hint),
		Element: s.describe(f.node)[0], Cause: f.cause, Blame: f.blame, Amount: f.amount, Unit: f.unit, Sample: f.sample,
	}
	f.shown.Culprit, f.shown.Victim = f.node, cmp.Or(f.shown.Victim, f.node)
	finding.Evidence = &f.shown
	if f.doubt != "" {
		finding.Severity, finding.Message = Warning, f.message+"; "+f.doubt
	}
	named := map[string]bool{finding.Element.Selector: true}
	add := func(nodes []nodeID) {
		nodes = slices.DeleteFunc(slices.Clone(nodes[:min(len(nodes), mostRelated)]), func(id nodeID) bool { return id <= root })
		for _, detail := range s.describe(nodes...) {
			if !named[detail.Selector] {
				named[detail.Selector] = true
				finding.Related = append(finding.Related, detail)
			}
		}
	}
	add(f.peers)
	finding.Alike = len(finding.Related)
	add(f.related)
	return finding
}

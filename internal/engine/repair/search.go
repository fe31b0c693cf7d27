package repair

import (
	"context"
	"errors"
	"slices"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/engine/repair/remedy"
	"github.com/koder-dev/koder-audit/matrix"
)

// Bounds on one search, which end it at the same point on any machine that keeps within the time.
const (
	maxRepairs    = 40
	maxReversions = 24
	maxVerified   = 8
)

// search looks for the cause and the fix of one finding. The others that go with it are of the same problem.
type search struct {
	*lab
	lead *reported
	all  []*reported

	fault    remedy.Fault
	elements []*remedy.Element
	// before holds all the findings of the lead's layout.
	before concerns
	// cause is that of the first remedy that removed the lead, and gone holds the findings that went with it.
	cause *diagnosis
	gone  []*reported
	// verified counts the remedies that have been tried in every layout.
	verified int
}

func (s *search) withInput() bool { return s.lead.Category == string(matrix.Input) }

func (s *search) run(ctx context.Context) error {
	if recurs, err := s.reproduce(ctx); err != nil || !recurs {
		s.lead.NoFix = didNotRecur
		return err
	}
	repairs, err := s.effective(ctx, remedy.Repairs(s.fault, s.elements), maxRepairs)
	if err != nil {
		return err
	}
	// A remedy that leaves other findings on the same elements may only have treated a symptom.
	var partial []remedy.Remedy
	for _, r := range repairs {
		after, removes, err := s.try(ctx, r)
		if err != nil {
			return err
		} else if !removes {
			continue
		}
		if slices.ContainsFunc(after.all, s.isCompanion) {
			partial = append(partial, r)
		} else if fixed, err := s.adopt(ctx, r); fixed || err != nil {
			return err
		}
	}
	for _, r := range partial {
		if fixed, err := s.adopt(ctx, r); fixed || err != nil {
			return err
		}
	}
	reason := allDoHarm
	if s.verified == 0 {
		reason = nothingWorks
	}
	if err := s.blameByReverting(ctx); err != nil {
		return err
	}
	s.giveUp(reason)
	return nil
}

func isError(f audits.Finding) bool { return f.Severity == audits.Error }

func (s *search) isCompanion(f audits.Finding) bool { return isError(f) && touches(f, s.fault.Finding) }

// reproduce finds the lead on the page again, and reads the styles around it.
func (s *search) reproduce(ctx context.Context) (bool, error) {
	seen := s.lead.sightings[0]
	s.home, s.subject = seen.cell.State, seen.Element.Selector
	control, err := s.examine(unchanged, s.withInput()).at(ctx, seen.cell)
	again, found := control.find(seen.Finding)
	if err != nil || !found {
		return false, err
	}
	s.before, s.controls[seen.cell] = control.concerns, control.concerns
	s.fault = remedy.Fault{Finding: again, Cell: seen.cell, Layout: resolve(control.Tree)}
	related := []string{}
	for _, element := range s.fault.Related[s.fault.Alike:] {
		related = append(related, element.Selector)
	}
	if s.fault.Others, err = ask(ctx, s.lab, contract.FindNodes, related); err != nil {
		return false, err
	}
	s.elements = s.fault.Neighbours()
	question := contract.StyleQuestion{Nodes: []geometry.NodeID{}, Properties: remedy.Properties}
	for _, e := range s.elements {
		question.Nodes = append(question.Nodes, e.ID)
	}
	styles, err := ask(ctx, s.lab, contract.AskStyles, question)
	for i := range min(len(styles), len(s.elements)) {
		s.elements[i].Style = styles[i]
	}
	return true, err
}

// restore brings back the unchanged page in the lead's layout. Its nodes may have other numbers by then, so it gives
// the present one for each that the search knows.
func (s *search) restore(ctx context.Context) (func(geometry.NodeID) geometry.NodeID, error) {
	measurement, err := s.measure(ctx, s.fault.Cell, unchanged)
	if err != nil {
		return nil, err
	}
	nodes := nodesByKey(measurement.Tree)
	return func(id geometry.NodeID) geometry.NodeID { return nodes[s.fault.Layout.KeyOf(id)] }, nil
}

// effective drops the remedies that repeat an earlier one, and those that move nothing that matters. That takes one
// question, where judging takes a measurement for each.
func (s *search) effective(ctx context.Context, remedies []remedy.Remedy, most int) (kept []remedy.Remedy, err error) {
	present, err := s.restore(ctx)
	if err != nil {
		return nil, err
	}
	question := contract.MovementQuestion{Changes: []contract.StyleChange{}, Nodes: []geometry.NodeID{}}
	for _, id := range s.fault.Watched() {
		question.Nodes = append(question.Nodes, present(id))
	}
	remedies = slices.DeleteFunc(remedies, func(r remedy.Remedy) bool {
		change := firstEdit(r, s.fault).change()
		if slices.Contains(question.Changes, change) {
			return true
		}
		question.Changes = append(question.Changes, change)
		return false
	})
	moved, err := ask(ctx, s.lab, contract.AskMovement, question)
	for i := range min(len(moved), len(remedies)) {
		if len(kept) < most && (remedies[i].Unseen || moved[i] > geometry.Rounding/2) {
			kept = append(kept, remedies[i])
		}
	}
	return kept, err
}

// judge reports whether an edit removes the lead from its layout, and does not merely move it to another element.
func (s *search) judge(ctx context.Context, e edit) (after concerns, removes bool, err error) {
	now, err := s.examine(e.change(), s.withInput()).at(ctx, s.fault.Cell)
	if err != nil {
		return after, false, fatal(ctx, err)
	}
	moved := slices.ContainsFunc(s.before.added(now.concerns.all), func(f audits.Finding) bool { return f.Rule == s.lead.Rule || f.Rule == "" })
	return now.concerns, !moved && !now.concerns.has(s.fault.Finding) && s.fault.IsRelievedIn(now.Tree), nil
}

// fatal drops an error that may be the fault of the change, such as a step that it keeps from being taken.
func fatal(ctx context.Context, err error) error {
	if errors.Is(err, errOutOfTime) || errors.Is(err, contract.ErrCrashed) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return ctx.Err()
}

// try makes a remedy in the lead's layout. The first that removes the lead is kept as the cause, in case no fix is found.
func (s *search) try(ctx context.Context, r remedy.Remedy) (after concerns, removes bool, err error) {
	after, removes, err = s.judge(ctx, firstEdit(r, s.fault))
	// A change that turns the lead into another finding shows nothing about its cause.
	if !removes || s.cause != nil || slices.ContainsFunc(s.before.added(after.all), isError) {
		return after, removes, err
	}
	cause, err := s.diagnose(ctx, r)
	if err != nil {
		return after, false, err
	}
	s.cause = &cause
	for _, f := range s.all {
		if seen, found := f.seenIn(s.fault.Cell); found && f.Fix == nil && s.before.has(seen) && !after.has(seen) {
			s.gone = append(s.gone, f)
		}
	}
	return after, true, nil
}

// blameByReverting finds the cause where no repair has shown it.
func (s *search) blameByReverting(ctx context.Context) error {
	if s.cause != nil {
		return nil
	}
	reversions, err := s.effective(ctx, remedy.Reversions(s.fault, s.elements), maxReversions)
	for i := 0; err == nil && s.cause == nil && i < len(reversions); i++ {
		_, _, err = s.try(ctx, reversions[i])
	}
	return err
}

// giveUp reports the cause, if one was found, and why there is no fix.
func (s *search) giveUp(reason string) {
	s.lead.NoFix = reason
	for _, f := range s.gone {
		s.cause.explain(f.Finding)
		f.NoFix = reason
	}
}

// adopt reports a remedy as the fix, if some way to write it passes in every layout.
func (s *search) adopt(ctx context.Context, r remedy.Remedy) (bool, error) {
	if s.verified++; s.verified > maxVerified {
		return false, nil
	}
	cause, err := s.diagnose(ctx, r)
	if err != nil {
		return false, err
	}
	edits, err := s.editsFor(ctx, r)
	tookEffect := false
	for _, e := range edits {
		// It takes no !important to have an effect that the same rule has had without.
		if e.rule == nil && e.important && tookEffect {
			continue
		}
		v := verification{search: s, edit: e}
		passes, err := v.run(ctx)
		if isCutShort := errors.Is(err, errOutOfTime) && v.tookEffect; passes || isCutShort {
			return true, v.publish(ctx, cause, isCutShort)
		} else if err = fatal(ctx, err); err != nil {
			return false, err
		}
		tookEffect = v.tookEffect
	}
	return false, err
}

package repair

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/matrix"
)

// verification tries one edit in every layout that has the lead, and in all the others of the lead's layout state.
type verification struct {
	*search
	edit edit
	// tookEffect is set once the edit has removed the lead from some layout.
	tookEffect bool
	examiner   *examiner
	// after holds the findings of each layout that has been judged with the edit as it now is.
	after map[matrix.Cell]concerns
	// safe says which of those layouts gained no finding and lost no content.
	safe map[matrix.Cell]bool
}

func (v *verification) use(media string) {
	v.edit.media, v.safe = media, map[matrix.Cell]bool{}
	v.examiner, v.after = v.examine(v.edit.change(), v.withInput()), map[matrix.Cell]concerns{}
}

// run limits the edit to some viewports if it would disturb the others.
func (v *verification) run(ctx context.Context) (passes bool, err error) {
	v.use("")
	if passes, err = v.holdsIn(ctx, v.fault.Cell); !passes {
		return false, err
	}
	// Most edits that fail do so here, with large text or beside the system bars.
	if passes, err = v.holdsInEach(ctx, v.cellsAt(v.fault.Cell.Viewport)); !passes {
		return false, err
	}
	var needed, others []matrix.Viewport
	disturbs := false
	for _, viewport := range v.viewports() {
		isNeeded, isDisturbed, err := v.effectAt(ctx, viewport, disturbs)
		if err != nil {
			// Without its media query, the edit is not one to show.
			v.tookEffect = !disturbs
			return false, err
		} else if disturbs = disturbs || isDisturbed; isNeeded {
			needed = append(needed, viewport)
		} else {
			others = append(others, viewport)
		}
	}
	if disturbs {
		if v.use(mediaQuery(needed, others)); v.edit.media == "" {
			return false, nil
		}
	}
	var cells []matrix.Cell
	for _, viewport := range needed {
		cells = append(cells, v.cellsAt(viewport)...)
	}
	if passes, err = v.holdsInEach(ctx, cells); passes && v.scripted {
		// A script may have measured the page before the edit was made.
		delete(v.after, v.fault.Cell)
		if _, err = v.measure(ctx, v.fault.Cell, v.edit.change()); err == nil {
			err = v.reload(ctx)
		}
		if err == nil {
			passes, err = v.holdsIn(ctx, v.fault.Cell)
		}
	}
	if !passes || err != nil {
		return false, err
	}
	return v.removes(ctx, v.lead)
}

// viewports lists those of the lead's layout state, and any others at which the lead shows.
func (v *verification) viewports() (viewports []matrix.Viewport) {
	for _, layout := range v.Layouts {
		if _, seen := v.lead.seenIn(layout.Cell); seen || layout.Cell.State == v.fault.Cell.State {
			viewports = append(viewports, layout.Cell.Viewport)
		}
	}
	if v.fault.Cell.State == matrix.DefaultState {
		viewports = append(viewports, v.Guards...)
	}
	seen := map[matrix.Viewport]bool{}
	return slices.DeleteFunc(viewports, func(viewport matrix.Viewport) bool {
		isRepeat := seen[viewport]
		seen[viewport] = true
		return isRepeat
	})
}

// cellsAt lists those of a viewport in the lead's layout state. A guard has only its plain cell.
func (v *verification) cellsAt(viewport matrix.Viewport) (cells []matrix.Cell) {
	for _, layout := range v.Layouts {
		if layout.Cell.Viewport == viewport && layout.Cell.State == v.fault.Cell.State {
			cells = append(cells, layout.Cell)
		}
	}
	if cells == nil && v.fault.Cell.State == matrix.DefaultState {
		return []matrix.Cell{matrix.NewCell(viewport)}
	}
	return cells
}

// effectAt says whether a viewport needs the edit, since it removes a finding there, and if not, whether the edit disturbs
// it. Once the edit is known to disturb one viewport, only those that have findings need to be looked at.
func (v *verification) effectAt(ctx context.Context, viewport matrix.Viewport, onlyIfNeeded bool) (isNeeded, isDisturbed bool, err error) {
	if slices.ContainsFunc(v.lead.sightings, func(s sighting) bool { return s.cell.Viewport == viewport }) {
		return true, false, nil
	}
	for _, cell := range v.cellsAt(viewport) {
		before, wasAudited := v.audited(cell)
		if !wasAudited {
			if before, err = v.control(ctx, cell, v.withInput()); err != nil {
				return false, false, err
			}
		}
		findings := slices.DeleteFunc(slices.Clone(before.all), func(f audits.Finding) bool { return f.Evidence == nil })
		if len(findings) == 0 && (onlyIfNeeded || isDisturbed) {
			continue
		}
		isSafe, hasMoved, err := v.judgeIn(ctx, cell)
		if !isSafe || err != nil {
			return false, true, err
		}
		isDisturbed = isDisturbed || hasMoved && cell.Plain()
		isNeeded = isNeeded || slices.ContainsFunc(findings, func(f audits.Finding) bool { return !v.after[cell].has(f) })
	}
	return isNeeded, isDisturbed && !isNeeded, nil
}

// judgeIn judges one layout with the edit. It is safe if it gains no finding and loses no content.
func (v *verification) judgeIn(ctx context.Context, cell matrix.Cell) (isSafe, hasMoved bool, err error) {
	before := v.trees[cell]
	if cell.State != v.home {
		before = nil
	} else if cell.Chrome.Kind == matrix.NoChrome {
		if before, err = v.tree(ctx, cell); err != nil {
			return false, false, err
		}
	}
	now, err := v.examiner.at(ctx, cell)
	if err != nil {
		return false, false, err
	}
	v.after[cell], v.safe[cell] = now.concerns, false
	if before != nil && harmsContent(before, now.Tree) {
		return false, true, nil
	}
	adds, err := v.examiner.adds(ctx, cell, now.concerns.all)
	v.safe[cell] = !adds && err == nil
	return v.safe[cell], before != nil && moves(before, now.Tree), err
}

// holdsIn reports whether a layout is safe with the edit, and rid of the lead.
func (v *verification) holdsIn(ctx context.Context, cell matrix.Cell) (bool, error) {
	if _, judged := v.after[cell]; !judged {
		if _, _, err := v.judgeIn(ctx, cell); err != nil {
			return false, err
		}
	}
	seen, found := v.lead.seenIn(cell)
	isGone := !found || !v.after[cell].has(seen)
	v.tookEffect = v.tookEffect || isGone
	return v.safe[cell] && isGone, nil
}

func (v *verification) holdsInEach(ctx context.Context, cells []matrix.Cell) (bool, error) {
	for _, cell := range cells {
		if holds, err := v.holdsIn(ctx, cell); !holds {
			return false, err
		}
	}
	return true, nil
}

// removes reports whether every layout in which a finding was seen is safe with the edit, and rid of it.
func (v *verification) removes(ctx context.Context, f *reported) (bool, error) {
	// The audit's order keeps the layouts of a state together.
	for _, layout := range v.Layouts {
		if seen, found := f.seenIn(layout.Cell); found {
			if holds, err := v.holdsIn(ctx, layout.Cell); !holds || v.after[layout.Cell].has(seen) {
				return false, err
			}
		}
	}
	return true, nil
}

// seemsToRemove goes by the layouts that have been judged so far.
func (v *verification) seemsToRemove(f *reported) (isGone bool) {
	if !f.isSearchable() || f.Category == string(matrix.Input) && !v.withInput() {
		return false
	}
	for _, seen := range f.sightings {
		after, judged := v.after[seen.cell]
		if after.has(seen.Finding) {
			return false
		}
		isGone = isGone || judged
	}
	return isGone
}

// publish gives the fix to the lead, and to every finding that goes with it.
func (v *verification) publish(ctx context.Context, cause diagnosis, isCutShort bool) error {
	solved, cutShort := []*reported{v.lead}, map[*reported]bool{v.lead: isCutShort}
	for _, f := range v.all {
		if f == v.lead || f.Fix != nil || !v.seemsToRemove(f) {
			continue
		}
		removes, err := v.removes(ctx, f)
		if cutShort[f] = isCutShort || errors.Is(err, errOutOfTime); removes || errors.Is(err, errOutOfTime) {
			solved = append(solved, f)
		}
	}
	// The fix has been found, and must not be lost for want of time to describe it.
	v.deadline = time.Time{}
	fix, err := v.describe(ctx, v.edit)
	if err != nil {
		return err
	}
	for _, f := range solved {
		cause.explain(f.Finding)
		f.Fix, f.NoFix = new(fix), ""
		f.Fix.Verified, f.Fix.CutShort, f.Fix.Picture = !cutShort[f], cutShort[f], v.pictureAfter(ctx, f)
	}
	return nil
}

package audits

import (
	"cmp"
	"context"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/matrix"
)

// Confirm decides the verdict's candidates by other viewports. It then repeats on a freshly loaded page the errors that rest
// on input or timing, and turns each that does not happen again into a warning. Call it with the verdict that Cell returned
// last. The session has another tree afterwards.
func (j *Judge) Confirm(ctx context.Context, cell matrix.Cell, verdict *Verdict) error {
	if err := j.compare(ctx, cell, verdict); err != nil {
		return err
	}
	experimenter, able := j.renderer.Session.(contract.Experimenter)
	if !able || !j.renderer.Info.Can(contract.Experiments) || !j.mayVary {
		return nil
	}
	isUntested := func(f Finding) bool {
		_, tested := j.recurs[repeatKey(f)]
		return needsRepeat(f) && !tested
	}
	if slices.ContainsFunc(verdict.Findings, isUntested) {
		again, err := j.repeat(ctx, experimenter, cell)
		if err != nil {
			return err
		}
		for _, f := range verdict.Findings {
			if isUntested(f) {
				j.recurs[repeatKey(f)] = slices.ContainsFunc(again.Findings, f.isRepeatedBy)
			}
		}
	}
	for i, f := range verdict.Findings {
		if needsRepeat(f) && !j.recurs[repeatKey(f)] {
			verdict.Findings[i].doubt("it did not happen again on a freshly loaded page")
		}
	}
	return nil
}

func (j *Judge) repeat(ctx context.Context, experimenter contract.Experimenter, cell matrix.Cell) (Verdict, error) {
	limited, cancel := j.renderer.Limit(ctx)
	defer cancel()
	if err := experimenter.Reset(limited); err != nil {
		return Verdict{}, err
	}
	measurement, err := j.renderer.Session.Measure(limited, cell)
	if err != nil {
		return Verdict{}, err
	}
	verdict, err := j.Cell(ctx, cell, measurement)
	if err == nil {
		err = j.compare(ctx, cell, &verdict)
	}
	return verdict, err
}

// needsRepeat leaves out the errors that rest on a declaration or on a fixed threshold.
func needsRepeat(f Finding) bool {
	rule, _ := Lookup(f.Rule)
	return f.Severity == Error && slices.Contains(rule.Needs, contract.UnclippedBounds) && !slices.Contains(rule.Needs, contract.Decoratives)
}

func repeatKey(f Finding) string { return f.Rule + " " + cmp.Or(f.Element.Kind, f.Element.Selector) }

// isRepeatedBy allows for another of the same boxes being the first to have the problem.
func (f Finding) isRepeatedBy(other Finding) bool {
	isCulprit := func(detail contract.Detail) bool { return detail.Selector == f.Element.Selector }
	return other.Severity == Error && other.Rule == f.Rule && (repeatKey(other) == repeatKey(f) || isCulprit(other.Element) || slices.ContainsFunc(other.Related, isCulprit))
}

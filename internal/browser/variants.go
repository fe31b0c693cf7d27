package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/matrix"
)

// shows is false for rtl where the page's scripts would start before it, and set their sliders up from left to right.
func (t Traits) shows(name matrix.VariantName) bool {
	return slices.Contains(matrix.VariantNames(), name) && (name != matrix.RightToLeft || !t.LateScripts)
}

// setVariant changes a document that did not start in the variant that is to be shown. See page/variants.js.
func (v *visit) setVariant(ctx context.Context) error {
	v.variantProblem = ""
	return v.tab.Call(ctx, nil, "setVariant", v.shown.Variant)
}

// completeVariant makes the changes that need a page which is ready, and lets its scripts react to them.
func (v *visit) completeVariant(ctx context.Context) error {
	if v.shown.Variant == "" {
		return nil
	}
	var result struct {
		Changed bool
		Problem string
	}
	err := v.tab.Call(ctx, nil, "awaitViewport", v.readOptions())
	if err == nil {
		err = v.tab.Call(ctx, &result, "completeVariant")
	}
	if v.variantProblem = result.Problem; err != nil || !result.Changed || !v.scripted {
		return err
	}
	// A longer wait could outlast a toast that a step has brought up.
	return v.awaitReady(ctx, false)
}

// tolerateInVariant keeps a step that fails in a variant from failing the page: a zoomed page may have put the step's
// link into a menu. The page is measured as far as the steps have led it, and the state is undecided.
func (v *visit) tolerateInVariant(ctx context.Context, err error) error {
	isBehindMain := v != v.session.main && v.session.main.failedStep == ""
	if v.shown.Variant == "" || isBehindMain || !errors.As(err, new(stepError)) || ctx.Err() != nil ||
		errors.Is(err, contract.ErrCrashed) || errors.Is(err, errLeadsAway) {
		return err
	}
	v.failedStep = err.Error()
	return nil
}

func (v *visit) variantNotices() (notices []contract.Notice) {
	if v.failedStep != "" {
		detail := fmt.Sprintf("the variant %s did not reach this state: %s", v.shown.Variant, v.failedStep)
		notices = append(notices, contract.Notice{Kind: contract.Unmeasured, Detail: detail})
	}
	if v.variantProblem != "" {
		detail := fmt.Sprintf("the variant %s could not be applied in full: %s", v.shown.Variant, v.variantProblem)
		notices = append(notices, contract.Notice{Kind: contract.Unmeasured, Detail: detail})
	}
	return notices
}

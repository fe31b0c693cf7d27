package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/storybook"
	"github.com/koder-dev/koder-audit/internal/engine/supervisor"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/protocol/stories"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

var (
	errEmptyStory = errors.New("the story shows nothing: check what it renders, or tag it !test")
	errManager    = errors.New("it is Storybook's own interface: name the index.json beside it as a target to audit the stories")
)

// storySteps come before any of the user's own. A renderer that does not know Storybook waits for its classes.
func storySteps(info contract.Info) []contract.Step {
	if info.Can(stories.Capability) {
		return []contract.Step{{Action: stories.AwaitStory}}
	}
	return []contract.Step{{
		Action: contract.WaitFor, Label: "waiting for Storybook to draw the story",
		Selector: "body.sb-show-main:not(.sb-show-preparing-story, .sb-show-errordisplay) > :not(.sb-wrapper)",
	}}
}

func (a *pageAudit) isStory() bool { return a.page.IsStory() && !a.options.Attached }

// readStory loads a story once for its settings, which are not in the index.
func (a *pageAudit) readStory(ctx context.Context, info contract.Info) error {
	if !info.Can(stories.Capability) {
		a.skip(report.InStates, fmt.Sprintf("the renderer %s does not wait for a story's play function, or read its viewport", info.Name)).Renderer = info.Name
		return nil
	}
	settings, err := supervisor.Retry(ctx, a.renderers, a.options.Timeout, func(ctx context.Context, renderer *supervisor.Renderer) (none stories.Settings, err error) {
		target := a.access
		target.Steps = []contract.Step{{Action: stories.AwaitSettings}}
		session, closeSession, err := renderer.Open(ctx, target)
		if err != nil {
			return none, err
		}
		defer closeSession()
		if _, err := session.Measure(ctx, matrix.NewCell(a.options.Viewports[0])); err != nil {
			return none, err
		}
		return stories.AskSettings.Ask(ctx, session, struct{}{})
	})
	if err != nil {
		return err
	}
	if settings.Unreadable && a.page.HasPlay {
		a.skip(report.InStates, "this Storybook does not say when a play function ends, so what that opens may not have been audited").Kind = report.Undecided
	}
	if viewport, found, err := storybook.Viewport(settings, a.options.ViewportsChosen); err != nil {
		a.skip(report.InViewports, err.Error()+", so it was audited at the run's viewports")
	} else if found {
		a.keepTo(viewport)
	}
	return nil
}

// keepTo makes a story's own viewport the only one of its audit.
func (a *pageAudit) keepTo(viewport matrix.Viewport) {
	own := *a.options
	own.Viewports, own.ViewportsChosen, own.Audit.ViewportsChosen, own.Sweep = []matrix.Viewport{viewport}, true, true, nil
	a.options, a.hasOwnViewport = &own, true
	a.skip(report.InViewports, "Storybook gives the story a viewport, so it was audited at no other size")
}

// keepToRecorded has a replay do the same. A story's own viewport is the only one recorded, and is named by its size.
func (a *pageAudit) keepToRecorded(cells []matrix.Cell) {
	if len(cells) == 0 || !targets.IsStory(a.where.Target) {
		return
	}
	own := cells[0].Viewport
	isOther := func(cell matrix.Cell) bool { return cell.Viewport != own }
	if !slices.Contains(matrix.Viewports(), own) && !slices.ContainsFunc(cells, isOther) && !slices.Equal(a.options.Viewports, []matrix.Viewport{own}) {
		a.keepTo(own)
	}
}

// noteStory sees each measurement. A story may well be empty at some sizes, as a phone's menu is on a desktop.
func (a *pageAudit) noteStory(measurement *contract.Measurement) error {
	if slices.ContainsFunc(measurement.Notices, func(notice contract.Notice) bool { return notice.Kind == stories.Manager }) {
		return errManager
	}
	if a.isStory() {
		if storybook.IsEmpty(measurement.Tree) {
			a.sawEmptyStory.Store(true)
		} else {
			a.sawStory.Store(true)
		}
	}
	return nil
}

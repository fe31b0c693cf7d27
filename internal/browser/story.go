package browser

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/protocol/stories"
)

// storyProgress is what page/storybook.js says of a story.
type storyProgress struct {
	// Prepared is set once its settings are known, and Finished once it is drawn and its play function has ended.
	Prepared, Playing, Finished bool
	// Error is what Storybook shows in its place, and PlayError what its play function threw.
	Error, PlayError string
}

func (p storyProgress) failure() error {
	switch {
	case p.PlayError != "":
		return fmt.Errorf("its play function threw %q: fix it, give the story the viewport that it needs, or tag it !test", p.PlayError)
	case p.Error != "":
		return fmt.Errorf("Storybook shows %q in place of the story: fix that error, or tag the story !test", p.Error) //nolint:staticcheck // It is a name.
	}
	return nil
}

func isStoryStep(step contract.Step) bool {
	return step.Action == stories.AwaitStory || step.Action == stories.AwaitSettings
}

func (s *Session) isStory() bool { return len(s.target.Steps) > 0 && isStoryStep(s.target.Steps[0]) }

// runStoryStep takes the place of the wait that follows a load, which could outlast what a play function leaves.
func (v *visit) runStoryStep(ctx context.Context, step contract.Step) error {
	v.scripted = step.Action == stories.AwaitStory
	progress, err := v.awaitStory(ctx, step.Action == stories.AwaitSettings)
	if err != nil || step.Action == stories.AwaitSettings {
		return err
	}
	if err := v.tab.Call(ctx, &v.played, "isolateStory"); err != nil {
		return err
	}
	if err := progress.failure(); err != nil {
		return err
	}
	if err := v.follow(ctx, v.awaitReady(ctx, true), true); err != nil {
		return err
	}
	return errors.Join(v.restyleEarly(ctx), v.tab.Call(ctx, nil, "fitStory"))
}

// awaitStory also returns once the story has failed.
func (v *visit) awaitStory(ctx context.Context, settingsOnly bool) (storyProgress, error) {
	drawTimeout, playTimeout := max(v.session.target.Wait, contract.DefaultWait), 2*v.session.target.Wait
	var played time.Duration
	for start, polled := time.Now(), time.Now(); ; time.Sleep(pollInterval) {
		var progress storyProgress
		if err := v.follow(ctx, v.tab.Call(ctx, &progress, "storyProgress"), false); err != nil {
			return progress, err
		}
		if progress.Playing {
			played += time.Since(polled)
		}
		switch polled = time.Now(); {
		case progress.Finished || progress.Error+progress.PlayError != "" || settingsOnly && progress.Prepared:
			return progress, nil
		case played > playTimeout:
			return progress, fmt.Errorf("its play function had not ended after %s: raise --wait, or tag the story !test", playTimeout)
		case time.Since(start)-played > drawTimeout:
			return progress, fmt.Errorf("the story was not drawn within %s: check that it opens in Storybook, or raise --wait", drawTimeout)
		}
	}
}

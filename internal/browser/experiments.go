package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// experimentCache keeps the results of real input, since each trial is slow.
type experimentCache struct {
	scrolls    map[string]contract.ScrollResult
	reaches    map[string]contract.Progress
	dismissals map[string]contract.Dismissal
}

func newExperimentCache() experimentCache {
	return experimentCache{map[string]contract.ScrollResult{}, map[string]contract.Progress{}, map[string]contract.Dismissal{}}
}

// Reset implements contract.Experimenter.
func (s *Session) Reset(context.Context) error {
	s.cache = newExperimentCache()
	for _, each := range []*visit{s.main, s.scratch} {
		if each != nil {
			each.dirty = true
		}
	}
	if s.main != nil {
		if tab, replays := s.main.tab.(Replaying); replays {
			tab.ReplayNext(AllButThePage)
		}
	}
	return nil
}

// HitTest implements contract.Experimenter.
func (s *Session) HitTest(ctx context.Context, points []geometry.Point) ([][]geometry.NodeID, error) {
	return contract.Probe[[]geometry.Point, [][]geometry.NodeID]{Name: "hitTest"}.Ask(ctx, s, append([]geometry.Point{}, points...))
}

// identity finds a node again in another load of the page. It is null for the screen.
type identity = json.RawMessage

func (v *visit) identify(ctx context.Context, nodes ...geometry.NodeID) (identities []identity, err error) {
	err = v.tab.Call(ctx, &identities, "identify", nodes)
	return identities, err
}

// cacheKey is equal for the screens on which a result is valid.
func (s *Session) cacheKey(parts ...any) string {
	if s.target.Fresh {
		return fmt.Sprintf("%v %s", s.current.shown, parts)
	}
	return fmt.Sprintf("%s %s %s", s.current.shown.class(), s.current.shown.Variant, parts)
}

// sharesResults is false for a page whose styles are being changed, since its results may not hold for the page itself.
func (s *Session) sharesResults() bool { return !s.target.Fresh && len(s.restyling) == 0 }

// experimentMargin is subtracted from a deadline, so that an experiment which runs out of time does not fail the page.
const experimentMargin = 2 * time.Second

// experiment runs input that may change a page permanently. So it runs on a second copy, which can send no data, unless
// the page has no scripts or there can be no copy.
func (s *Session) experiment(ctx context.Context, run func(context.Context, *visit) error) error {
	if !s.main.scripted || s.traits.Attached || s.traits.OneTab {
		s.main.dirty = s.main.dirty || s.main.scripted
		return errors.Join(run(ctx, s.main), s.main.tab.Call(ctx, nil, "endTrial"))
	}
	limited, cancel := withEarlierDeadline(ctx, experimentMargin)
	defer cancel()
	err := s.show(limited, &s.scratch)
	if err == nil {
		err = s.scratch.restrict(limited, true)
	}
	if err == nil {
		err = run(limited, s.scratch)
	}
	if err == nil {
		err = s.scratch.tab.Call(limited, nil, "endTrial")
	}
	if err == nil || ctx.Err() != nil || errors.Is(err, contract.ErrCrashed) {
		return err
	}
	// The copy has navigated, run out of time or failed a step. The page itself is fine, so this counts as not tried.
	if s.scratch != nil {
		s.scratch.failed = true
		_ = s.scratch.close(ctx)
		s.scratch = nil
	}
	return nil
}

// TryDismiss implements contract.Experimenter. A test's own page is left as the test has set it up.
func (s *Session) TryDismiss(ctx context.Context, node geometry.NodeID, inputs []contract.Input) (contract.Dismissal, error) {
	return probe(ctx, s, func(ctx context.Context, v *visit) (answer contract.Dismissal, err error) {
		if !v.scripted {
			err = v.tab.Call(ctx, &answer.By, "dismissedByBrowser", node, inputs)
			answer.Tried = true
			return answer, err
		}
		if s.traits.Attached || s.traits.OneTab {
			return answer, nil
		}
		identities, err := v.identify(ctx, node)
		if err != nil {
			return answer, err
		}
		key := s.cacheKey(identities[0], inputs)
		answer, known := s.cache.dismissals[key]
		if !known {
			err = s.experiment(ctx, func(ctx context.Context, scratch *visit) (err error) {
				answer, err = scratch.dismiss(ctx, identities[0], inputs)
				return err
			})
			s.cache.dismissals[key] = answer
		}
		return answer, err
	})
}

func (v *visit) dismiss(ctx context.Context, node identity, inputs []contract.Input) (answer contract.Dismissal, err error) {
	var found struct {
		Shown bool
		// Spot is a point on it that has no control.
		Spot *geometry.Point
	}
	if err := v.tab.Call(ctx, &found, "beginDismissing", node); err != nil || !found.Shown {
		return answer, err
	}
	for _, input := range inputs {
		var timersWithin int64
		switch input {
		case contract.EscapeInput:
			err = v.press(ctx, "Escape")
		case contract.ClickInput:
			if found.Spot != nil {
				err = v.click(ctx, *found.Spot)
			}
		case contract.WaitInput:
			timersWithin = v.session.target.Wait.Milliseconds()
		}
		var gone bool
		if err == nil {
			err = v.tab.Call(ctx, &gone, "awaitDismissal", timersWithin)
		}
		if err != nil {
			return answer, err
		} else if gone {
			return contract.Dismissal{Tried: true, By: input}, nil
		}
	}
	return contract.Dismissal{Tried: true}, nil
}

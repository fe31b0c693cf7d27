package browser

import (
	"context"
	"errors"
	"sync"
	"time"
)

// A page may be laid out otherwise when its data comes at once, as when it measures itself on a timer. So an answer is
// replayed as slowly as it first came, until a trial has shown that the page does not mind.

// maxReplayTrials bounds those of one layout state, whose requests may be new in every load.
const maxReplayTrials = 4

// replayTrials are those of one layout state. The lock is held during each, since its result is worth waiting for.
type replayTrials struct {
	sync.Mutex
	count int
	// slow is the page as it was on screen, after a load that waited for answers. It is nil if there is nothing to try.
	slow   *fingerprint
	screen Screen
	took   time.Duration
}

func (s *Session) replayTrials() *replayTrials {
	trials, _ := s.memory.replaying.LoadOrStore(s.steps, &replayTrials{})
	return trials.(*replayTrials)
}

// noteSlowLoad comes after the first reading of a page. The trial is left until another load is needed.
func (v *visit) noteSlowLoad(ctx context.Context) error {
	tab, replays := v.tab.(Replaying)
	if !replays || !tab.FinishLoad() || v.shown != v.loadedAt || len(v.restyled) > 0 {
		return nil
	}
	slow, err := v.fingerprint(ctx)
	trials := v.session.replayTrials()
	if err != nil || !trials.TryLock() {
		return err
	}
	defer trials.Unlock()
	if trials.count < maxReplayTrials {
		trials.slow, trials.screen, trials.took = &slow, v.shown, v.loadTook
	}
	return nil
}

// tryReplaying comes before each load.
func (s *Session) tryReplaying(ctx context.Context) error {
	trials := s.replayTrials()
	trials.Lock()
	defer trials.Unlock()
	slow := trials.slow
	if slow == nil || len(s.restyling) > 0 || !hasTimeFor(ctx, 3*trials.took) {
		return nil
	}
	trials.slow, trials.count = nil, trials.count+1
	return s.inTrialTab(ctx, trials.screen, func(ctx context.Context, v *visit) error {
		tab := v.tab.(Replaying)
		tab.ReplayNext(AtOnce)
		err := errors.Join(v.load(ctx, trials.screen), v.completeVariant(ctx))
		if err == nil {
			err = v.read(ctx)
		}
		if err != nil {
			return err
		}
		quick, err := v.fingerprint(ctx)
		if err == nil && quick.equals(*slow) {
			tab.ApproveReplay()
		} else {
			trials.count = maxReplayTrials
		}
		return err
	})
}

package browser

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/koder-dev/koder-audit/internal/browser/secret"
)

const (
	pollInterval = 15 * time.Millisecond
	// imageWait is the time given to an image that is not in the page, which may be a beacon.
	imageWait = 2 * time.Second
	// scriptWait is the time given to a script that has arrived, to be compiled and to start.
	scriptWait = 60 * time.Millisecond
	// motionWait is the time given to what a script is still moving, such as an entrance.
	motionWait = 3 * time.Second
	// A page that has run out of time this often, each time for something new, is given only shortWait from then on.
	maxTimeouts = 2
	shortWait   = 2 * time.Second
)

// outstanding is what page/pending.js says that the page is still waiting for.
type outstanding struct {
	// Sensed is set when the sensor runs in the page.
	Sensed bool
	// Requests leaves out polls and beacons, and Placeholders those that nothing could still replace.
	Requests, Placeholders []string
	// Timers are those that will fire once, the soonest first. Repeating are those that have turned out not to.
	Timers, Repeating []string
	// Fired are the timers that have fired.
	Fired []string
	// Activity counts the page's changes and requests, and Elements its elements.
	Activity, Elements int
	// Calm is set when the page was watched, and nothing came that the sensor had not predicted.
	Calm, StillChanging bool
	URL                 string
}

// awaited is one thing that keeps a page from being ready.
type awaited struct {
	// key is the same for it on another load.
	key, description string
	timer, essential bool
}

// awaitReady waits in turn for the page's scripts and for what they have asked for, until neither starts the other again.
func (v *visit) awaitReady(ctx context.Context, withTimers bool) error {
	s := v.session
	w := waiter{visit: v, withTimers: withTimers, start: time.Now(), limit: s.target.Wait}
	if len(namesIn(&s.memory.timeouts, s.steps)) >= maxTimeouts {
		w.limit = min(w.limit, shortWait)
	}
	if err := v.tab.Call(ctx, &v.scripted, "beginSettling"); err != nil {
		return err
	}
	if err := w.settleUntilIdle(ctx); err != nil {
		return err
	}
	v.route, v.waitingFor = w.page.URL, nil
	for _, each := range w.list() {
		if each.description != "" {
			v.waitingFor = append(v.waitingFor, each.description)
		}
	}
	if !w.page.StillChanging {
		return nil
	}
	var moving []string
	err := v.tab.Call(ctx, &moving, "awaitStillness", max(0, min(motionWait, w.timeLeft())).Milliseconds(), namesIn(&s.memory.moving, s.steps))
	for _, selector := range moving {
		s.memory.moving.add(inState{s.steps, selector})
	}
	if len(moving) > 0 {
		v.waitingFor = append(v.waitingFor, "a script was still moving "+moving[0])
	}
	return err
}

// waiter is one wait for a page.
type waiter struct {
	*visit
	withTimers bool
	start      time.Time
	limit      time.Duration
	page       outstanding
	traffic    Traffic
	// expired is set once the time has run out.
	expired bool
}

func (w *waiter) timeLeft() time.Duration { return w.limit - time.Since(w.start) }

func (w *waiter) settleUntilIdle(ctx context.Context) (err error) {
	if w.traffic, err = w.tab.Traffic(ctx); err != nil {
		return err
	}
	var last awaited
	var before outstanding
	for {
		started, lastScript := w.traffic.Started, w.traffic.LastScript
		time.Sleep(time.Until(lastScript.Add(scriptWait)))
		if err := w.settle(ctx); err != nil {
			return err
		}
		if last.timer && !w.session.target.Fresh {
			w.noteIfIdle(last.key, before)
		}
		next, found := w.next()
		if !found && (w.traffic.Started == started && w.traffic.LastScript.Equal(lastScript) || w.timeLeft() <= 0) {
			return nil
		}
		if last, before = (awaited{}), w.page; !found {
			continue
		}
		skipped, err := w.skipTo(ctx, next)
		if err == nil && !skipped {
			last, err = next, w.waitFor(ctx, next)
		}
		if err != nil {
			return err
		}
	}
}

func (w *waiter) settle(ctx context.Context) error {
	here := w.stage()
	elsewhere := stage{steps: here.steps, scrolls: here.scrolls}
	skipped := []string{}
	if w.withTimers && w.skipsTime() {
		skipped = slices.DeleteFunc(w.session.memory.fired.list(), w.isIdle)
	}
	err := w.poll(ctx, "settle", map[string]any{
		"inFull": w.session.target.Fresh, "wasCalm": w.session.memory.calm.has(here), "wasCalmElsewhere": w.session.memory.calm.has(elsewhere), "skippedTimers": skipped,
	})
	if w.page.Calm && w.page.Sensed {
		w.session.memory.calm.add(here, elsewhere)
	}
	w.session.memory.fired.add(w.page.Fired...)
	return err
}

// skipsTime is false for a test's page, whose clock is the test's.
func (w *waiter) skipsTime() bool { return !w.session.target.Fresh && !w.session.traits.Attached }

// skipTo brings a timer forward, if an earlier load has seen it fire.
func (w *waiter) skipTo(ctx context.Context, thing awaited) (skipped bool, err error) {
	if !thing.timer || !w.skipsTime() || !w.session.memory.fired.has(thing.key) {
		return false, nil
	}
	var milliseconds time.Duration
	err = w.tab.Call(ctx, &milliseconds, "advanceTo", thing.key, w.timeLeft().Milliseconds())
	// The page has had that time.
	w.limit -= milliseconds * time.Millisecond
	return milliseconds > 0, err
}

// waitFor returns once the awaited thing has finished or timed out.
func (w *waiter) waitFor(ctx context.Context, thing awaited) error {
	for slices.Contains(w.list(), thing) {
		if w.timeLeft() <= 0 && !thing.essential {
			w.session.memory.timeouts.add(inState{w.session.steps, thing.key})
			for _, each := range w.list() {
				if !each.essential {
					w.session.memory.timedOut.add(inState{w.session.steps, each.key})
				}
			}
			w.expired = true
			return nil
		}
		time.Sleep(pollInterval)
		if err := w.poll(ctx, "listOutstanding"); err != nil {
			return err
		}
	}
	return nil
}

func (w *waiter) poll(ctx context.Context, function string, args ...any) (err error) {
	w.page = outstanding{}
	if err = w.tab.Call(ctx, &w.page, function, args...); err == nil {
		w.traffic, err = w.tab.Traffic(ctx)
	}
	return err
}

// noteIfIdle learns of a timer that did nothing, or of one that repeats and only changes what is there already.
func (w *waiter) noteIfIdle(timer string, before outstanding) {
	if w.page.Activity == before.Activity || slices.Contains(w.page.Repeating, timer) && w.page.Elements == before.Elements {
		w.session.memory.idle.add(during{w.stage(), timer})
	}
}

// isIdle holds also for a timer that brought nothing as the page loaded, which may still be running after a step.
func (w *waiter) isIdle(timer string) bool {
	return w.session.memory.idle.has(during{w.stage(), timer}) || w.session.memory.idle.has(during{stage{steps: stepsKey(nil), class: w.shown.class()}, timer})
}

func (v *visit) stage() stage { return stage{stepsKey(v.taken), v.scrolls, v.shown.class()} }

func (w *waiter) next() (awaited, bool) {
	for _, each := range w.list() {
		if each.essential || !w.expired && !w.session.memory.timedOut.has(inState{w.session.steps, each.key}) {
			return each, true
		}
	}
	return awaited{}, false
}

// list puts requests first, so that the changes that they cause are not attributed to a timer.
func (w *waiter) list() (all []awaited) {
	request := func(address string) awaited {
		key, _, _ := strings.Cut(address, "?")
		return awaited{key: key, description: "the page was still waiting for " + secret.Shorten(address, 200)}
	}
	for _, pending := range w.traffic.Pending {
		each := request(pending.URL)
		switch each.essential = pending.Kind == Essential; {
		case pending.Kind == Data && w.page.Sensed, pending.Kind == Image && time.Since(w.start) > imageWait:
			continue
		case pending.Kind == Image:
			each.description = ""
		}
		all = append(all, each)
	}
	for _, address := range w.page.Requests {
		all = append(all, request(address))
	}
	for _, timer := range w.page.Timers {
		if w.withTimers && !w.isIdle(timer) {
			all = append(all, awaited{key: timer, description: "one of the page's timers had not fired yet", timer: true})
		}
	}
	for _, selector := range w.page.Placeholders {
		// The tree shows it, so the core reports it.
		if w.withTimers {
			all = append(all, awaited{key: selector})
		}
	}
	return all
}

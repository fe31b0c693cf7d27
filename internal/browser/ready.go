package browser

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/koder-dev/koder-audit/matrix"
)

const (
	pollInterval = 15 * time.Millisecond
	// imageWait is the time given to an image that is not in the page, which may be a beacon.
	imageWait = 2 * time.Second
	// motionWait is the time given to what a script is still moving, such as an entrance.
	motionWait = 3 * time.Second
	// A page that has run out of time this often, each time for something new, is given only shortWait from then on.
	maxTimeouts = 2
	shortWait   = 2 * time.Second
)

// learned is what earlier loads have shown of a page, so that later loads skip the waits that bring nothing.
type learned struct {
	// meta is the page's viewport meta tag, once it has been read.
	meta *string
	// predictable holds, for each stage, the viewport in which the sensor predicted every change.
	predictable map[int]matrix.Viewport
	// idleTimers holds, for each class of screen, the timers that brought nothing.
	idleTimers map[string][]string
	// unchangedByScroll is the viewport and the variant in which scrolling down the page changed nothing.
	unchangedByScroll scrollSetting
	// timedOut holds what was waited for until the time ran out, and moving the elements that never stopped.
	timedOut map[string]bool
	moving   []string
	timeouts int
}

type scrollSetting struct {
	viewport matrix.Viewport
	variant  matrix.VariantName
}

func newLearned() learned {
	return learned{predictable: map[int]matrix.Viewport{}, idleTimers: map[string][]string{}, timedOut: map[string]bool{}}
}

// outstanding is what page/pending.js says that the page is still waiting for.
type outstanding struct {
	// Sensed is set when the sensor runs in the page.
	Sensed bool
	// Requests leaves out polls and beacons, and Placeholders those that nothing could still replace.
	Requests, Placeholders []string
	// Timers are those that will fire once, the soonest first. Repeating are those that have turned out not to.
	Timers, Repeating []string
	// Activity counts the page's changes and requests, and Elements its elements.
	Activity, Elements                 int
	ChangedUnexpectedly, StillChanging bool
	URL                                string
}

// awaited is one thing that keeps a page from being ready.
type awaited struct {
	// key is the same for it on another load.
	key, description string
	timer, essential bool
}

// awaitReady waits in turn for the page's scripts and for what they have asked for, until neither starts the other again.
func (v *visit) awaitReady(ctx context.Context, withTimers bool) error {
	known, target := &v.session.learned, v.session.target
	w := waiter{visit: v, withTimers: withTimers, start: time.Now(), limit: target.Wait}
	if known.timeouts >= maxTimeouts {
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
	err := v.tab.Call(ctx, &moving, "awaitStillness", max(0, min(motionWait, w.timeLeft())).Milliseconds(), append([]string{}, known.moving...))
	if len(moving) > 0 {
		known.moving = append(known.moving, moving...)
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
	known, fresh := &w.session.learned, w.session.target.Fresh
	if w.traffic, err = w.tab.Traffic(ctx); err != nil {
		return err
	}
	var last awaited
	var before outstanding
	for round := 0; ; round++ {
		started := w.traffic.Started
		options := map[string]bool{"inFull": fresh, "predictable": known.predictable[w.stage] == w.shown.Viewport}
		if err := w.poll(ctx, "settle", options); err != nil {
			return err
		}
		if round == 0 && !w.page.ChangedUnexpectedly && w.page.Sensed {
			known.predictable[w.stage] = w.shown.Viewport
		}
		if last.timer && !fresh {
			w.noteIfIdle(last.key, before)
		}
		next, found := w.next()
		if !found && (w.traffic.Started == started || w.timeLeft() <= 0) {
			return nil
		}
		if last, before = next, w.page; found {
			if err := w.waitFor(ctx, next); err != nil {
				return err
			}
		}
	}
}

// waitFor returns once the awaited thing has finished or timed out.
func (w *waiter) waitFor(ctx context.Context, thing awaited) error {
	known := &w.session.learned
	for slices.Contains(w.list(), thing) {
		if w.timeLeft() <= 0 && !thing.essential {
			known.timeouts++
			for _, each := range w.list() {
				known.timedOut[each.key] = !each.essential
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
		idle, class := w.session.learned.idleTimers, w.shown.class()
		idle[class] = append(idle[class], timer)
	}
}

func (w *waiter) next() (awaited, bool) {
	for _, each := range w.list() {
		if each.essential || !w.expired && !w.session.learned.timedOut[each.key] {
			return each, true
		}
	}
	return awaited{}, false
}

// list puts requests first, so that the changes that they cause are not attributed to a timer.
func (w *waiter) list() (all []awaited) {
	request := func(address string) awaited {
		key, _, _ := strings.Cut(address, "?")
		return awaited{key: key, description: fmt.Sprintf("the page was still waiting for %.200s", address)}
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
		if w.withTimers && !slices.Contains(w.session.learned.idleTimers[w.shown.class()], timer) {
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

// scrollThrough scrolls down the page and back, so that its scripts show the content that appears on scroll.
func (v *visit) scrollThrough(ctx context.Context) error {
	known, setting := &v.session.learned, scrollSetting{v.shown.Viewport, v.shown.Variant}
	if !v.scripted || known.unchangedByScroll == setting && !v.session.target.Fresh {
		return nil
	}
	for _, function := range []string{"scrollDown", "scrollBack"} {
		var changed bool
		if err := v.tab.Call(ctx, &changed, function); err != nil {
			return err
		}
		if !changed && function == "scrollDown" {
			known.unchangedByScroll = setting
		}
		if !changed {
			return nil
		}
		v.stage++
		if err := v.awaitReady(ctx, true); err != nil {
			return err
		}
	}
	return nil
}

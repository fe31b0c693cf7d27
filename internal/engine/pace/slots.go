// Package pace decides how many sessions work at once. A page that waits for its data or its next frame leaves a core
// idle, so more are let in for as long as the machine has time to spare.
package pace

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/shirou/gopsutil/v4/cpu"
)

const (
	sampleEvery = 100 * time.Millisecond
	// One more session is let in when less than this share of the jobs' cores is busy.
	idleBelow = 0.8
	// One fewer is let in after this many samples in a row with no time to spare.
	busySamples = 20
)

// most is the number of sessions that may be open for so many jobs. One job stays one.
func most(jobs int) int {
	if jobs == 1 {
		return 1
	}
	return jobs + min(jobs+1, 4)
}

// Slots are taken one for each session. It is safe for concurrent use.
type Slots struct {
	jobs int

	mutex        sync.Mutex
	limit, taken int
	// pages and helpers are waiting for a slot. A page that has none yet goes first.
	pages, helpers []chan struct{}
}

// NewSlots has as many as there are jobs.
func NewSlots(jobs int) *Slots { return &Slots{jobs: jobs, limit: jobs} }

// Jobs is the number of slots that there always are.
func (s *Slots) Jobs() int { return s.jobs }

// TakeSpare waits for a slot for a further session on a page, and is false if the context ends first. The slot must be
// given back with Release.
func (s *Slots) TakeSpare(ctx context.Context) bool {
	granted := make(chan struct{})
	s.change(func() { s.helpers = append(s.helpers, granted) })
	select {
	case <-granted:
		return true
	case <-ctx.Done():
	}
	s.change(func() {
		if at := slices.Index(s.helpers, granted); at >= 0 {
			s.helpers = slices.Delete(s.helpers, at, at+1)
		} else {
			s.taken--
		}
	})
	return false
}

// Release gives a slot back.
func (s *Slots) Release() { s.change(func() { s.taken-- }) }

// Each calls work for 0 to count-1, in that order, each with a slot.
func (s *Slots) Each(count int, work func(int)) {
	// All are in line before the first starts, or its helpers would take the slots of the next.
	turns := make([]chan struct{}, count)
	for i := range turns {
		turns[i] = make(chan struct{})
	}
	s.change(func() { s.pages = append(s.pages, turns...) })
	var running sync.WaitGroup
	for i, turn := range turns {
		<-turn
		running.Go(func() {
			defer s.Release()
			work(i)
		})
	}
	running.Wait()
}

func (s *Slots) change(change func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	change()
	for _, queue := range []*[]chan struct{}{&s.pages, &s.helpers} {
		for ; len(*queue) > 0 && s.taken < s.limit; *queue = (*queue)[1:] {
			s.taken++
			close((*queue)[0])
		}
	}
}

// Adapt follows the machine's load until the context ends.
func (s *Slots) Adapt(ctx context.Context) { s.adapt(ctx, busySeconds) }

func (s *Slots) adapt(ctx context.Context, busy func() (seconds float64, known bool)) {
	cores, ticker := float64(min(s.jobs, runtime.GOMAXPROCS(0))), time.NewTicker(sampleEvery)
	defer ticker.Stop()
	before, known := busy()
	for then, saturated := time.Now(), 0; known; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		var after float64
		after, known = busy()
		isIdle := known && after-before < idleBelow*cores*time.Since(then).Seconds()
		before, then = after, time.Now()
		if saturated++; isIdle {
			saturated = 0
		}
		s.change(func() {
			if isIdle && len(s.pages)+len(s.helpers) > 0 {
				s.limit = min(s.limit+1, most(s.jobs))
			} else if saturated > 0 && saturated%busySamples == 0 {
				s.limit = max(s.limit-1, s.jobs)
			}
		})
	}
}

// busySeconds counts the work of the whole machine, since the browser's is done by many processes.
func busySeconds() (seconds float64, known bool) {
	all, err := cpu.Times(false)
	for _, each := range all {
		seconds += each.User + each.Nice + each.System + each.Irq + each.Softirq + each.Steal
	}
	return seconds, err == nil && len(all) > 0
}

package pace

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// openAfter says how many of 50 endless pages have started, a while after the machine has begun to use so many cores.
func openAfter(t *testing.T, jobs int, busyCores float64) (open int32) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		slots, start := NewSlots(jobs), time.Now()
		ctx, end := context.WithCancel(t.Context())
		defer end()
		go slots.adapt(ctx, func() (float64, bool) { return busyCores * time.Since(start).Seconds(), ctx.Err() == nil })
		var started atomic.Int32
		go slots.Each(50, func(int) {
			started.Add(1)
			<-ctx.Done()
		})
		time.Sleep(time.Minute)
		open = started.Load()
	})
	return open
}

func TestMoreSessionsAreLetInOnlyWhileCoresAreIdle(t *testing.T) {
	for _, test := range []struct {
		jobs int
		busy float64
		want int32
	}{{2, 0.1, 5}, {2, 2, 2}, {1, 0, 1}, {8, 0.1, 12}} {
		if got := openAfter(t, test.jobs, test.busy); got != test.want {
			t.Errorf("%d jobs with %v busy cores opened %d pages, want %d", test.jobs, test.busy, got, test.want)
		}
	}
}

func TestAPageThatHasNoSlotGoesBeforeASecondSessionOnAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slots, start := NewSlots(2), time.Now()
		slots.Each(3, func(page int) {
			if page > 0 {
				time.Sleep(time.Second)
				return
			}
			impatient, cancel := context.WithTimeout(t.Context(), time.Millisecond)
			defer cancel()
			if slots.TakeSpare(impatient) || !slots.TakeSpare(t.Context()) || time.Since(start) != 2*time.Second {
				t.Errorf("a spare slot was given after %s, want after both other pages", time.Since(start))
			}
			slots.Release()
		})
		if slots.taken != 0 {
			t.Errorf("%d slots were not given back", slots.taken)
		}
	})
}

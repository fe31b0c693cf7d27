package chromium

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

const (
	maxSpareTabs = 8
	// A tab that nobody has taken within spareFor belongs to a run that has ended.
	spareFor = 10 * time.Second
	// A page that cannot be left within timeToLeave has its tab closed.
	timeToLeave = time.Second
)

// spareTabs lends the tab of one page to the next page of its site. A new tab costs a process, and has cold caches.
type spareTabs struct {
	mutex sync.Mutex
	tabs  []*spareTab
}

type spareTab struct {
	*tab
	site string
	// left takes the result of leaving the last page.
	left chan error
}

// siteOf is equal for the targets that can share a tab.
func siteOf(target contract.Target) string {
	site, _ := json.Marshal([]any{target.Run, inpage.Origin(target.Location), target.Offline, target.AllowedOrigins, target.Credentials})
	return string(site)
}

// Release implements browser.Reusable.
func (t *tab) Release() {
	last, _ := t.traffic.progress()
	// Only the storage of the last origin is cleared.
	if !browser.SharesWithRun(t.target) || inpage.Origin(last.url) != inpage.Origin(t.target.Location) {
		go t.close()
		return
	}
	spare, spares := &spareTab{tab: t, site: siteOf(t.target), left: make(chan error, 1)}, &t.surface.spares
	go func() {
		ctx, cancel := context.WithTimeout(t.alive, timeToLeave)
		defer cancel()
		spare.left <- errors.Join(t.Mouse(ctx, browser.Hover, browser.OffPage), t.leave(ctx, true))
	}()
	spares.mutex.Lock()
	defer spares.mutex.Unlock()
	if spares.tabs = append(spares.tabs, spare); len(spares.tabs) > maxSpareTabs {
		go spares.discard(spares.tabs[0])
	}
	time.AfterFunc(spareFor, func() { spares.discard(spare) })
}

func (s *spareTabs) discard(unwanted *spareTab) {
	if s.remove(func(spare *spareTab) bool { return spare == unwanted }) != nil {
		unwanted.close()
	}
}

func (s *spareTabs) remove(wanted func(*spareTab) bool) *spareTab {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	at := slices.IndexFunc(s.tabs, wanted)
	if at < 0 {
		return nil
	}
	spare := s.tabs[at]
	s.tabs = slices.Delete(s.tabs, at, at+1)
	return spare
}

// take gives nil if no tab suits. One that has never been a touch device is kept for a desktop, if another will do.
func (s *spareTabs) take(target contract.Target, first browser.Screen) *tab {
	site := siteOf(target)
	suits := func(spare *spareTab) bool { return spare.site == site && spare.Suits(first, true) }
	spare := s.remove(func(spare *spareTab) bool { return suits(spare) && spare.touched })
	if spare == nil {
		spare = s.remove(suits)
	}
	if spare == nil {
		return nil
	} else if <-spare.left != nil || spare.alive.Err() != nil {
		go spare.close()
		return nil
	}
	spare.target, spare.replayMode = target, browser.AsApproved
	return spare.tab
}

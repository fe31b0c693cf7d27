package chromium

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/inpage"
)

const (
	// settleTime is how long after load an arrival still counts. page/sensing.js has the same figure.
	settleTime = 500 * time.Millisecond
	// patience is the further time given to a page that is still busy. One that outlasts it is not given it again.
	patience = 1500 * time.Millisecond
	// mostRedirects bounds the navigations that a page may start as it loads.
	mostRedirects = 5
)

// load opens the target as a first-time visitor, and follows it wherever it sends itself while it settles.
func (s *session) load(ctx context.Context) error {
	if err := errors.Join(s.leave(ctx), s.tab.gate.open(ctx), s.setCookies(ctx)); err != nil {
		return err
	}
	_, seen, _ := s.tab.traffic.progress()
	result, err := ask(ctx, s.tab, page.Navigate, page.NavigateParams{URL: s.target.Location})
	switch {
	case err != nil:
		return err
	case result.IsDownload:
		return errors.New("it is a download, not an HTML page: give the address of a page")
	case result.ErrorText != "" && result.ErrorText != "net::ERR_HTTP_RESPONSE_CODE_FAILURE":
		return s.networkError(ctx, result.ErrorText, seen)
	}
	err = s.follow(ctx, s.arrive(ctx, seen))
	current, _, _ := s.tab.traffic.progress()
	s.landed = current.route
	return err
}

// follow goes after a page that has navigated. The error so far counts only if it has not.
func (s *session) follow(ctx context.Context, err error) error {
	for range mostRedirects {
		if _, navigations, _ := s.tab.traffic.progress(); navigations == s.navigations || ctx.Err() != nil {
			return err
		}
		err = s.arrive(ctx, s.navigations)
	}
	return inpage.ErrKeepsRedirecting
}

// arrive waits for the document that follows the given count of navigations, and lets it settle.
func (s *session) arrive(ctx context.Context, after int) error {
	var current document
	err := s.tab.traffic.await(ctx, func(t *trafficState) bool {
		current, s.navigations = t.document, t.navigations
		return t.navigations > after && t.document.loaded
	})
	if err == nil {
		err = s.checkDocument(current)
	}
	if err != nil {
		return err
	}
	if err = s.enterWorld(ctx, current); err == nil {
		err = s.settle(ctx)
	}
	return s.awaitNavigation(ctx, err)
}

func (s *session) enterWorld(ctx context.Context, of document) error {
	world, err := ask(ctx, s.tab, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: of.frame, WorldName: worldName})
	s.tab.world = world.ExecutionContextID
	return err
}

// awaitNavigation passes an error on. A call fails a moment before the navigation that broke it is reported.
func (s *session) awaitNavigation(ctx context.Context, err error) error {
	if err != nil && ctx.Err() == nil {
		s.awaitBriefly(ctx, settleTime, func(t *trafficState) bool { return t.navigations > s.navigations })
	}
	return err
}

func (s *session) checkDocument(d document) error {
	switch {
	case d.status >= http.StatusBadRequest:
		return inpage.CheckStatus(d.status)
	case d.unreachable != "" && s.isBlocked(d.unreachable):
		return inpage.BlockedRedirect(d.unreachable)
	case d.unreachable != "":
		return fmt.Errorf("it leads to %s, which did not load: check that address", d.unreachable)
	case !strings.HasPrefix(d.url, "http") && !strings.HasPrefix(d.url, "file:"):
		return fmt.Errorf("the page left for %s as it loaded: give the address of a page that stays", d.url)
	}
	return inpage.CheckType(d.mime)
}

func (s *session) isBlocked(address string) bool {
	host := inpage.HostAndPort(address)
	return s.target.Offline && host != "" && !slices.Contains(inpage.AllowedHosts(s.target), host)
}

func (s *session) networkError(ctx context.Context, code string, seen int) error {
	s.awaitBriefly(ctx, settleTime, func(t *trafficState) bool { return t.navigations > seen })
	if current, _, _ := s.tab.traffic.progress(); s.isBlocked(current.unreachable) {
		return inpage.BlockedRedirect(current.unreachable)
	}
	known := map[string]string{
		"net::ERR_CONNECTION_REFUSED": "the connection was refused: start the server, or check the port",
		"net::ERR_NAME_NOT_RESOLVED":  "the host was not found: check its spelling",
		"net::ERR_TOO_MANY_REDIRECTS": "it redirects in a loop: check the server's redirects",
		"net::ERR_UNSAFE_PORT":        "browsers refuse this port: serve the page on another",
		"net::ERR_ABORTED":            "the server sent no page: give the address of one",
	}
	if message, found := known[code]; found {
		return errors.New(message)
	}
	return fmt.Errorf("it did not load (%s): check that the address opens in a browser", code)
}

func (s *session) awaitBriefly(ctx context.Context, limit time.Duration, condition func(*trafficState) bool) bool {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return s.tab.traffic.await(ctx, condition) == nil
}

// settle waits in turn for the network and for the page's timers, until neither has started the other again.
func (s *session) settle(ctx context.Context) error {
	extra := patience
	if s.restless != "" {
		extra = 0
	}
	start, surprised := time.Now(), false
	_, _, first := s.tab.traffic.progress()
	if err := s.tab.call(ctx, &s.scripted, "beginSettling"); err != nil {
		return err
	}
	for {
		idle := s.awaitBriefly(ctx, settleTime+extra-time.Since(start), func(t *trafficState) bool { return len(t.pending) == 0 })
		_, _, before := s.tab.traffic.progress()
		var outcome struct{ Quiet, Surprised bool }
		if err := s.tab.call(ctx, &outcome, "settle", map[string]any{
			"inFull": s.target.Fresh, "unsurprising": s.unsurprising[s.stage] == s.shown.row, "patience": (settleTime + extra - time.Since(start)).Milliseconds(),
		}); err != nil {
			return err
		}
		surprised = surprised || outcome.Surprised
		_, _, after := s.tab.traffic.progress()
		switch {
		case !outcome.Quiet:
			s.restless = "the page was still changing when it was read"
		case idle && after == before:
			if !surprised && before == first {
				s.unsurprising[s.stage] = s.shown.row
			}
		case time.Since(start) < settleTime+extra:
			continue
		default:
			s.restless = "the page was still waiting for the network when it was read"
		}
		return s.awaitLayoutResources(ctx)
	}
}

// awaitLayoutResources has no patience of its own: without its styles or fonts, a page would be judged falsely.
func (s *session) awaitLayoutResources(ctx context.Context) error {
	return s.tab.traffic.await(ctx, func(t *trafficState) bool {
		return t.awaited(func(r request) bool {
			return r.kind == network.ResourceTypeStylesheet || r.kind == network.ResourceTypeFont || r.kind == network.ResourceTypeDocument
		}) == ""
	})
}

func (s *session) notices() []contract.Notice {
	var notices []contract.Notice
	s.tab.traffic.read(func(t *trafficState) {
		for address, cause := range t.failed {
			if s.isBlocked(address) {
				cause = "blocked by --offline"
			}
			notices = append(notices, contract.Notice{Kind: contract.ResourceFailed, Subject: address, Detail: cause})
		}
	})
	slices.SortFunc(notices, func(a, b contract.Notice) int { return strings.Compare(a.Subject, b.Subject) })
	if s.landed != "" && !inpage.SamePath(s.landed, s.target.Location) {
		notices = append(notices, contract.Notice{Kind: contract.Redirected, Subject: s.landed})
	}
	if s.restless != "" {
		notices = append(notices, contract.Notice{Kind: contract.Unsettled, Detail: s.restless})
	}
	return notices
}

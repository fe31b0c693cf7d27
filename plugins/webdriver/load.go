package webdriver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/inpage"
	"github.com/koder-dev/koder-audit/plugins/webdriver/internal/browser"
)

const (
	// patience is the further time given to a page that is still busy. One that outlasts it is not given it again.
	patience = 1500 * time.Millisecond
	// mostAttempts bounds the navigations that a page may start as it loads. One may break two attempts.
	mostAttempts = 10
)

// The engine lists these as undecided.
const (
	unreadStyles contract.NoticeKind = "unread-styles"
	noTouch      contract.NoticeKind = "no-touch"
)

// load opens the target as a first-time visitor, and follows it wherever it sends itself while it settles.
func (s *session) load(ctx context.Context, on screen) error {
	if err := s.leave(ctx); err != nil && !errors.Is(err, errNavigated) {
		return err
	}
	if s.gate != nil {
		s.gate.ForgetFailure()
	}
	*s.visit = visit{tab: s.tab, loadedAt: on, shown: on}
	status, err := s.tab.Load(ctx, on.Screen)
	if err != nil {
		return s.explainFailure(ctx, err)
	}
	for range mostAttempts {
		if err := s.arrive(ctx, status); !errors.Is(err, errNavigated) {
			return err
		}
		status = 0
	}
	return inpage.ErrKeepsRedirecting
}

// leave unloads the last visit before it clears what that stored. Firefox would also take the old document's changes of
// address for the end of the next load.
func (s *session) leave(ctx context.Context) error {
	if s.landed == "" {
		return nil
	}
	var going bool
	if err := s.call(ctx, &going, "makeWay", true); err != nil {
		return err
	}
	for going {
		address, err := s.tab.Run(ctx, "document.URL")
		if err != nil && !lostDocument.MatchString(err.Error()) {
			return err
		}
		going = address != "about:blank"
	}
	return s.call(ctx, nil, "leave", s.scripted)
}

func (s *session) arrive(ctx context.Context, status int) error {
	var document struct {
		URL, Mime string
		Status    int
	}
	if err := s.call(ctx, &document, "arrive"); err != nil {
		return err
	}
	if !strings.HasPrefix(document.URL, "http") {
		page, _, _ := strings.Cut(document.URL, "&")
		return s.explainFailure(ctx, fmt.Errorf("the browser shows %.100s", page))
	}
	if err := cmp.Or(inpage.CheckStatus(cmp.Or(document.Status, status)), inpage.CheckType(document.Mime)); err != nil {
		return err
	}
	extra := patience
	if s.restless != "" {
		extra = 0
	}
	var settled struct {
		Scripted            bool
		Restless, URL, Meta string
	}
	if err := s.call(ctx, &settled, "settleDown", map[string]any{"inFull": s.target.Fresh, "patience": extra.Milliseconds()}); err != nil {
		return err
	}
	s.scripted, s.landed, s.meta, s.restless = settled.Scripted, settled.URL, &settled.Meta, cmp.Or(s.restless, settled.Restless)
	return nil
}

func (s *session) explainFailure(ctx context.Context, err error) error {
	if ctx.Err() != nil || errors.Is(err, contract.ErrCrashed) {
		return err
	}
	if s.gate != nil {
		host, cause := s.gate.LastFailure()
		if errors.Is(cause, browser.ErrBlocked) {
			return inpage.BlockedRedirect(host)
		}
		err = cmp.Or(cause, err)
	}
	if s.surface.remote {
		return fmt.Errorf("it did not load (%w): check that the WebDriver server's machine can reach the address", err)
	}
	return fmt.Errorf("it did not load (%w): check that the address opens in a browser", err)
}

func (s *session) notices(ctx context.Context) (notices []contract.Notice, err error) {
	var traffic struct {
		Failed, Fonts []string
		// Unseen is set when the sensors did not get into the document.
		Unseen bool
	}
	if err := s.call(ctx, &traffic, "traffic"); err != nil {
		return nil, err
	}
	for _, address := range slices.Sorted(slices.Values(traffic.Failed)) {
		cause := "missing, refused or of the wrong type"
		if host := inpage.HostAndPort(address); s.gate != nil && host != "" && !s.gate.Allows(host) {
			cause = browser.ErrBlocked.Error()
		}
		notices = append(notices, contract.Notice{Kind: contract.ResourceFailed, Subject: address, Detail: cause})
	}
	for _, family := range slices.Compact(slices.Sorted(slices.Values(traffic.Fonts))) {
		notices = append(notices, contract.Notice{Kind: contract.ResourceFailed, Subject: "the font " + strings.Trim(family, `"`), Detail: "missing, refused or blocked"})
	}
	if !inpage.SamePath(s.landed, s.target.Location) {
		notices = append(notices, contract.Notice{Kind: contract.Redirected, Subject: s.landed})
	}
	if s.restless != "" {
		notices = append(notices, contract.Notice{Kind: contract.Unsettled, Detail: s.restless})
	}
	if s.last.Foreign {
		notices = append(notices, contract.Notice{Kind: unreadStyles, Detail: "a stylesheet from another origin could not be read, so its vh lengths and clamp() floors were not checked"})
	}
	if traffic.Unseen {
		notices = append(notices, contract.Notice{Kind: contract.Unsettled, Detail: "the page replaced itself, so its requests could not be followed: audit the address that it leads to"})
	} else if s.last.AsksPointer && s.shown.Row.Mobile() {
		notices = append(notices, contract.Notice{Kind: noTouch, Detail: "the page asks whether there is a mouse, and this browser has one on mobile rows too"})
	}
	return notices, nil
}

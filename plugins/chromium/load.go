package chromium

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/chromedp/cdproto/page"

	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

const certificateError = "net::ERR_CERT_"

func (t *tab) Load(ctx context.Context, on browser.Screen) error {
	if t.attached {
		return t.attach(ctx, on)
	}
	if err := errors.Join(t.emulate(ctx, on), t.leave(ctx, false), t.interceptor.reset(ctx), t.setCookies(ctx)); err != nil {
		return err
	}
	_, t.arrived = t.traffic.progress()
	t.requested = t.arrived
	result, err := ask(ctx, t, page.Navigate, page.NavigateParams{URL: t.target.Location})
	switch {
	case err != nil:
		return err
	case result.IsDownload:
		return inpage.NotAPage("a download, not an HTML page")
	case result.ErrorText != "" && result.ErrorText != "net::ERR_HTTP_RESPONSE_CODE_FAILURE":
		return t.networkError(ctx, result.ErrorText)
	}
	return nil
}

func (t *tab) Arrive(ctx context.Context) (browser.Document, error) {
	var d document
	var failure string
	after := t.arrived
	err := t.await(ctx, func(s *trafficState) bool {
		d, t.arrived, failure = s.document, s.navigations, s.failedDocuments[s.document.loader]
		return t.attached || s.navigations > after && (d.loaded || failure != "" && d.unreachable == "")
	})
	switch {
	case err != nil:
	case d.status >= http.StatusBadRequest:
		err = inpage.CheckStatus(d.status)
	case failure != "" && d.unreachable == "":
		err = browser.BrokenResponse(failure)
	case inpage.IsBlocked(t.target, d.unreachable):
		err = t.blockedRedirect(d.unreachable)
	case strings.HasPrefix(failure, certificateError):
		err = fmt.Errorf("it leads to %s, where %w", d.unreachable, browser.UntrustedCertificate(failure))
	case d.unreachable != "":
		err = fmt.Errorf("it leads to %s, which did not load: check that address", d.unreachable)
	case !t.attached:
		err = t.orNavigated(ctx, t.enterWorld(ctx, d))
	case after != 0 && after != t.arrived:
		// The test's page must be audited as the test left it.
		err = errors.New(browser.Navigated{URL: d.url}.Error())
	}
	return browser.Document{URL: d.url, Mime: d.mime, Status: d.status, Static: d.static}, err
}

func (t *tab) enterWorld(ctx context.Context, of document) error {
	world, err := ask(ctx, t, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: of.frame, WorldName: worldName})
	t.world = world.ExecutionContextID
	return err
}

func (t *tab) networkError(ctx context.Context, code string) error {
	if code != "net::ERR_ABORTED" {
		t.awaitNavigation(ctx)
	}
	if current, _ := t.traffic.progress(); inpage.IsBlocked(t.target, current.unreachable) {
		return t.blockedRedirect(current.unreachable)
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
	} else if strings.HasPrefix(code, certificateError) {
		return browser.UntrustedCertificate(code)
	}
	return fmt.Errorf("it did not load (%s): check that the address opens in a browser", code)
}

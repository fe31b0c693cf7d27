package chromium

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/koder-dev/koder-audit/internal/browser/browserpath"
	"github.com/koder-dev/koder-audit/plugins/internal/tempdir"
)

// launch starts the browser that was asked for, or else the first installed one that will. On GitHub's runners, Chromium
// has no usable sandbox and Chrome has.
func (s *surface) launch(ctx context.Context, wanted string) (version string, err error) {
	paths, err := browserpath.FindAll(wanted)
	if err != nil {
		return "", err
	}
	var failures []string
	for i, path := range paths {
		if version, err = s.launchOne(ctx, path, i < len(paths)-1); err == nil {
			return version, nil
		} else if failures = append(failures, fmt.Sprintf("the browser at %s did not start (%s)", path, reasonIn(err))); ctx.Err() != nil {
			break
		}
	}
	message := strings.Join(failures, "; ")
	if !s.noSandbox && sandboxFailure.MatchString(message) {
		return "", errors.New(message + ": install Google Chrome, which brings its own sandbox, or in a container, pass --no-sandbox if you trust the pages")
	}
	return "", errors.New(message + ": check that it is Chrome, Chromium or Edge and runs on its own")
}

// coldStart is the least time that a browser gets before the next is tried in its place.
const coldStart = 10 * time.Second

func (s *surface) launchOne(ctx context.Context, path string, hasNext bool) (version string, err error) {
	if deadline, limited := ctx.Deadline(); limited && hasNext {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, max(coldStart, time.Until(deadline)/2))
		defer cancel()
	}
	if s.profile, err = tempdir.Make(""); err != nil {
		return "", fmt.Errorf("cannot make a folder for its profile: %w", err)
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), s.launchOptions(path)...)
	if version, err = s.fetchVersion(ctx, allocator, stop); err != nil {
		stop()
		_ = tempdir.Remove(s.profile)
		if s.stop = nil; ctx.Err() != nil {
			err = errors.New("it did not answer in time")
		}
	}
	return version, err
}

var (
	sandboxFailure = regexp.MustCompile(`(?i)sandbox|namespace|zygote`)
	logPrefix      = regexp.MustCompile(`^\[[^ ]*\] `)
)

// reasonIn picks the line of a browser's output that says why it ended. A stack trace may follow that line.
func reasonIn(err error) string {
	lines := strings.Split(strings.TrimSpace(strings.TrimPrefix(err.Error(), "chrome failed to start:")), "\n")
	at := len(lines) - 1
	for _, sign := range []string{":ERROR:", "sandbox", ":FATAL:"} {
		if found := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, sign) }); found >= 0 {
			at = found
		}
	}
	reason := logPrefix.ReplaceAllString(strings.TrimSpace(lines[at]), "")
	// Such a check names only a line of Chromium's source, and the line before it has the cause.
	if at > 0 && strings.HasPrefix(reason, "Check failed") {
		reason = strings.TrimSpace(lines[at-1]) + " " + reason
	}
	return fmt.Sprintf("%.400s", cmp.Or(reason, "it ended and printed nothing"))
}

// maxSocketFolder leaves room for the socket that a browser makes in its temporary folder, within the system's 104 bytes.
const maxSocketFolder = 58

func (s *surface) launchOptions(path string) []chromedp.ExecAllocatorOption {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.UserDataDir(s.profile),
		// The browser refuses to start as root with its sandbox.
		chromedp.Flag("no-sandbox", s.noSandbox || os.Geteuid() == 0),
		// A tab's own setting does not cover service workers.
		chromedp.Flag("ignore-certificate-errors", s.ignoresHTTPSErrors),
		chromedp.DisableGPU,
		// A cookie would otherwise go to every port of its host.
		chromedp.Flag("enable-features", "NetworkServiceInProcess2,EnablePortBoundCookies"),
		// A window is given its true size only for input, and is cheap to draw until then.
		chromedp.WindowSize(100, 100),
		chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("mute-audio", true),
		chromedp.Flag("disable-smooth-scrolling", true),
		chromedp.Flag("disable-popup-blocking", false),
		chromedp.Flag("block-new-web-contents", true),
		chromedp.Flag("disable-component-update", true),
		// Resampling turns a swipe into fractions of a pixel, which stay behind when the scroller is put back.
		chromedp.Flag("disable-features", "Translate,BackForwardCache,RenderDocument,PaintHolding,OverscrollHistoryNavigation,ResamplingScrollEvents"),
		// WebRTC would otherwise go round the proxy that --offline relies on.
		chromedp.Flag("force-webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		// With no mouse attached, a headless browser would answer (hover: none) on desktop viewports.
		chromedp.Flag("blink-settings", "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"),
	)
	if len(s.profile) <= maxSocketFolder {
		// What a killed browser leaves there then goes with the profile.
		options = append(options, chromedp.Env("TMPDIR="+s.profile))
	}
	return options
}

package targets

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
)

// A history fallback answers every address, so only the app knows which links are broken. It is asked by loading a
// route that it cannot have.
const (
	// madeUpMark is in no word, so it is found in a text that was cut short too.
	madeUpMark    = "zqx"
	madeUpSegment = madeUpMark + "nosuchroute"
)

// mayExist is false for a named route that the app turns out to lack.
func (f Finder) mayExist(ctx context.Context, page Page) bool {
	s, c := &visit{Page: page}, f.newCrawler(page.Folder, "")
	loads := []func(){func() { s.Outline, s.err = f.Browser.Links(ctx, page) }, func() { c.loadOnce(ctx, madeUpSibling(page)) }}
	f.Browser.Each(ctx, len(loads), func(i int) { loads[i]() })
	// The audit says why it does not load.
	return s.err != nil || c.whyNoRoute(ctx, s) == ""
}

// whyNoRoute is empty for a route that the app has, and for one that crashed, which the audit must report.
func (c *crawler) whyNoRoute(ctx context.Context, s *visit) string {
	unknown := madeUpSibling(s.Page)
	shown := c.loadOnce(ctx, unknown)
	blank := len(s.Texts) == 0
	var common []problem
	if shown != nil {
		common = problems(unknown, shown.Notices, blank)
	}
	if blank && s.from != nil {
		// A problem is known to be harmless only if a page has been drawn in spite of it.
		harmless := problems(s.from.Page, s.from.Notices, blank)
		common = slices.DeleteFunc(common, func(p problem) bool { return !p.isAmong(harmless) })
	}
	switch {
	case slices.ContainsFunc(problems(s.Page, s.Notices, blank), func(p problem) bool { return !p.isAmong(common) }):
		return ""
	case blank:
		return "it shows nothing, so the link is probably broken"
	case shown == nil || localPage(c.folder, shown.Final).key() == s.key():
		// The page to which unknown routes are sent, such as /login, is real.
		return ""
	case slices.EqualFunc(shown.Texts, s.Texts, func(a, b string) bool { return a == b || differOnlyByPath(a, b, splitRoute(s.Route).segments()) }):
		return "it shows the same as an address that does not exist, so the link is probably broken"
	}
	return ""
}

// madeUpSibling is as deep as the route, so that the page's relative URLs work or fail alike in both.
func madeUpSibling(page Page) Page {
	route := splitRoute(page.Route)
	if route.hashPath() != "" {
		opening, _, _ := strings.Cut(route.hash, "/")
		page.Route = route.path + route.query + opening + "/" + madeUpSegment
	} else {
		page.Route = strings.Repeat(madeUpSegment+"/", strings.Count(route.path, "/")) + madeUpSegment
	}
	return localPage(page.Folder, Link{Location: page.Location, Route: page.Route})
}

func (c *crawler) loadOnce(ctx context.Context, page Page) *Outline {
	shown, tried := c.madeUp[page.key()]
	if !tried {
		if outline, err := c.Browser.Links(ctx, page); err == nil {
			shown = &outline
		}
		c.madeUp[page.key()] = shown
	}
	return shown
}

// problem is something that went wrong as a page loaded: its message, with and without the page's own path.
type problem struct{ text, withoutPath string }

func (p problem) isAmong(others []problem) bool {
	return slices.ContainsFunc(others, func(other problem) bool { return p.text == other.text || p.withoutPath == other.withoutPath })
}

// problems counts a missing file or a slow request only if it may be why the page is blank.
func problems(page Page, notices []contract.Notice, blank bool) (found []problem) {
	route := splitRoute(page.Route)
	own := "/" + strings.Join(route.segments(), "/")
	// A relative URL starts at the route's folder.
	folder := filepath.FromSlash("/" + unescape(route.path[:strings.LastIndexByte(route.path, '/')+1]))
	withoutPath := strings.NewReplacer(own, "/", unescape(own), "/", folder, string(filepath.Separator))
	for _, notice := range notices {
		failed := slices.Contains([]contract.NoticeKind{contract.ScriptError, contract.LoggedError, contract.RequestFailed, contract.ErrorOverlay}, notice.Kind)
		if !failed && (!blank || notice.Kind != contract.ResourceFailed && notice.Kind != contract.Unsettled) {
			continue
		}
		text := string(notice.Kind) + " " + notice.Subject + " " + notice.Detail
		found = append(found, problem{text, withoutPath.Replace(text)})
	}
	return found
}

// differOnlyByPath reports whether two texts differ only in that each repeats its page's path. Either may be truncated.
func differOnlyByPath(madeUp, text string, segments []string) bool {
	madeUp, madeUpTruncated := strings.CutSuffix(strings.ToLower(madeUp), "…")
	text, textTruncated := strings.CutSuffix(strings.ToLower(text), "…")
	start := strings.Index(madeUp, madeUpMark)
	for length := len(madeUpMark) - 1; start < 0 && madeUpTruncated && length > 0; length-- {
		if strings.HasSuffix(madeUp, madeUpMark[:length]) {
			start = len(madeUp) - length
		}
	}
	if start < 0 {
		return false
	}
	rest, sameStart := strings.CutPrefix(text, madeUp[:start])
	end := strings.LastIndex(madeUp, madeUpSegment)
	sameEnd := madeUpTruncated || textTruncated || end >= 0 && strings.HasSuffix(rest, madeUp[end+len(madeUpSegment):])
	return sameStart && sameEnd && slices.ContainsFunc(segments, func(segment string) bool {
		return slices.ContainsFunc([]string{strings.ToLower(segment), strings.ToLower(unescape(segment))}, func(written string) bool {
			return strings.HasPrefix(rest, written) || textTruncated && strings.HasPrefix(written, rest)
		})
	})
}

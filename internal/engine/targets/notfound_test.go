package targets

import (
	"context"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
)

// notFound shows one outline at every made-up route.
type notFound struct {
	Browser
	outline Outline
}

func (n notFound) Links(context.Context, Page) (Outline, error) { return n.outline, nil }

func TestARouteIsDistinguishedFromABrokenLink(t *testing.T) {
	shows := func(texts string, notices ...contract.Notice) Outline {
		return Outline{Texts: strings.FieldsFunc(texts, func(r rune) bool { return r == '|' }), Notices: notices}
	}
	crash := contract.Notice{Kind: contract.ScriptError, Detail: "x is undefined"}
	tracker := contract.Notice{Kind: contract.RequestFailed, Subject: "https://stats.test/orders"}
	logged := func(path string) contract.Notice {
		return contract.Notice{Kind: contract.LoggedError, Detail: "No route matches /" + path}
	}
	for _, c := range []struct {
		name          string
		madeUp, route Outline
		broken        bool
	}{
		{"its own text", shows("Shop|Not found"), shows("Shop|Orders"), false},
		{"the same text", shows("Shop|Not found"), shows("Shop|Not found"), true},
		{"an echo", shows("No /" + madeUpSegment + " here"), shows("No /orders here"), true},
		{"an echo that is cut short", shows("We could not find /z…"), shows("We could not find /o…"), true},
		{"its path in another sentence", shows(madeUpSegment + " is unknown"), shows("Orders of today"), false},
		{"a title in place of an echo", shows(madeUpSegment), shows("Your purchases"), false},
		{"blank", shows(""), shows(""), true},
		{"blank, with an error that every page has", shows("", tracker), shows("", tracker), true},
		{"blank after a crash", shows(""), shows("", crash), false},
		{"blank after a crash that unknown routes share", shows("", crash), shows("", crash), false},
		{"only the layout after a crash", shows("Shop"), shows("Shop", crash), false},
		{"a router that logs unknown routes", shows("404", logged(madeUpSegment)), shows("404", logged("orders")), true},
	} {
		crawler := Finder{Browser: notFound{outline: c.madeUp}}.newCrawler("dist", "")
		home := &visit{Page: localPage("dist", Link{Location: "dist/index.html"}), Outline: shows("", tracker)}
		route := &visit{Page: localPage("dist", Link{"dist/index.html", "orders"}), Outline: c.route, from: home}
		if reason := crawler.whyNoRoute(t.Context(), route); (reason != "") != c.broken {
			t.Errorf("%s: the reason is %q, want broken to be %v", c.name, reason, c.broken)
		}
	}
}

//go:build webkit

package webdriver_test

import (
	"net/http"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/plugins/webdriver"
)

var webkit = &engine{name: "webkit", create: webdriver.WebKit, driver: []string{"xvfb-run", "-a", "WebKitWebDriver"}, differences: webkitDifferences}

const keepsShape = "WebKit does not stretch an SVG file that has no viewBox"

var webkitDifferences = []difference{
	noFinger,
	{"overflow/redirect.html", "desktop-1280", "the sensors come too late to a document that a script has led to", []string{"+undecided"}},
	{"content/boxes.html", "phone-360", keepsShape, []string{"-warning content-squashed #moon"}},
	{"content/boxes.html", "desktop-1280", keepsShape, []string{"-warning content-squashed #moon"}},
	{
		"reach/centred-row.html", "phone-360", "WebKit can scroll to centred content that lies before the scroll origin",
		[]string{"-error scroll-dead-zone #tabs", "-error unreachable-control #first"},
	},
}

func init() { engines = append(engines, webkit) }

func TestHeadersThatCannotBeSentAreRefused(t *testing.T) {
	t.Run(webkit.name, func(t *testing.T) {
		address, _ := listenForStrangers(t)
		_, err := webkit.started(t).Open(t.Context(), contract.Target{Location: "https://" + address, Credentials: contract.Credentials{Headers: map[string]string{"X-Key": "a"}}})
		expectError(t, err, "cannot send a login's headers over HTTPS")
	})
}

func TestARouteThatOnlyANavigationGetsIsNoErrorPage(t *testing.T) {
	site := serve(t, routes{"/orders": func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Sec-Fetch-Mode") != "navigate" {
			http.NotFound(w, r)
			return
		}
		page(head+"<p id=orders>")(w, r)
	}})
	inEachEngine(t, func(t *testing.T, e *engine) {
		if _, named := measure(t, e.open(t, contract.Target{Location: site + "/orders"}), plain(desktop)); named["orders"] == 0 {
			t.Errorf("the route was not measured: %v", named)
		}
		_, err := e.open(t, contract.Target{Location: site + "/missing"}).Measure(t.Context(), plain(desktop))
		expectError(t, err, "HTTP 404")
	})
}

//go:build webkit

package webdriver_test

import (
	"testing"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/plugins/webdriver"
)

var webkit = &engine{name: "webkit", create: webdriver.WebKit, driver: []string{"xvfb-run", "-a", "WebKitWebDriver"}}

func init() { engines = append(engines, webkit) }

func TestHeadersThatCannotBeSentAreRefused(t *testing.T) {
	t.Run(webkit.name, func(t *testing.T) {
		address, _ := listenForStrangers(t)
		_, err := webkit.started(t).Open(t.Context(), contract.Target{Location: "https://" + address, Credentials: contract.Credentials{Headers: map[string]string{"X-Key": "a"}}})
		expectError(t, err, "cannot send a login's headers over HTTPS")
	})
}

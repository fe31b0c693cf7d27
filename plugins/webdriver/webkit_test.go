//go:build webkit

package webdriver_test

import "github.com/koder-dev/koder-audit/plugins/webdriver"

func init() {
	engines = append(engines, &engine{name: "webkit", create: webdriver.WebKit, driver: []string{"xvfb-run", "-a", "WebKitWebDriver"}})
}

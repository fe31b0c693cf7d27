package overflowcli

import (
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/cli/builtin"
	"github.com/koder-dev/koder-audit/internal/cli/config"
	"github.com/koder-dev/koder-audit/plugins"
	"github.com/koder-dev/koder-audit/plugins/android"
	"github.com/koder-dev/koder-audit/plugins/chromium"
	"github.com/koder-dev/koder-audit/plugins/flutter"
	"github.com/koder-dev/koder-audit/plugins/ios"
	odsterminal "github.com/koder-dev/koder-audit/plugins/ods/terminal"
	odsweb "github.com/koder-dev/koder-audit/plugins/ods/web"
	"github.com/koder-dev/koder-audit/plugins/terminal"
	"github.com/koder-dev/koder-audit/plugins/webdriver"
)

const defaultRenderer = "chromium"

var anIPhone = map[string]string{"device": "iPhone 15"}

var builtIns = builtin.Set{
	{Name: defaultRenderer, New: func() contract.Surface { return chromium.New() }, RunAgainst: "real Chromium"},
	{Name: "terminal", New: terminal.New, RunAgainst: "real programs", Terminal: true, Sample: contract.Target{Command: []string{"echo", strings.Repeat("a long line ", 12)}}},
	{Name: "android", New: android.New, RunAgainst: "real dumps and a stand-in adb; no device", Sample: contract.Target{Location: "android.xml"}},
	{Name: "ios", New: ios.New, RunAgainst: "real page sources; no device", Sample: contract.Target{Location: "ios.xml"}, SampleOptions: anIPhone},
	{Name: "flutter", New: flutter.New, RunAgainst: "two real dumps; no device", Sample: contract.Target{Location: "flutter.txt"}, SampleOptions: anIPhone},
	{Name: "ods-web", New: func() contract.Surface { return odsweb.New() }, RunAgainst: "real Chromium"},
	{Name: "ods-terminal", New: func() contract.Surface { return odsterminal.New() }, RunAgainst: "its own grid", Terminal: true},
	{Name: "firefox", New: webdriver.Firefox, RunAgainst: "real Firefox ESR"},
	{Name: "webkit", New: webdriver.WebKit, RunAgainst: "real WebKitGTK, not Safari"},
}

func findRenderer(name string, pins config.Pins) (plugins.Command, error) {
	if command, found, err := builtIns.Find(name); found {
		return command, err
	}
	command, err := plugins.Find(name)
	if err != nil {
		return command, err
	}
	return command, pins.Check(command)
}

// optionsFor resolves "NAME.key", which is for one renderer only.
func optionsFor(renderer string, all map[string]string) map[string]string {
	options := map[string]string{}
	for key, value := range all {
		if owner, own, scoped := strings.Cut(key, "."); scoped && strings.EqualFold(owner, renderer) {
			options[own] = value
		} else if _, overridden := all[renderer+"."+key]; !scoped && !overridden {
			options[key] = value
		}
	}
	return options
}

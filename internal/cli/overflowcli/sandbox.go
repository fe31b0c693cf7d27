package overflowcli

import (
	"io"
	"os"
	"slices"

	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/plugins"
	"github.com/koder-dev/koder-audit/plugins/chromium"
)

// noteMissingSandbox tells root that Chromium runs without its sandbox, unless that was asked for.
func (s *settings) noteMissingSandbox(stderr io.Writer) {
	options := optionsFor(defaultRenderer, s.Settings.Options)
	isOurs := !s.Attached && options[chromium.BrowserURLOption] == "" &&
		slices.ContainsFunc(s.renderers, func(renderer plugins.Command) bool { return renderer.Name == defaultRenderer })
	if isOurs && os.Geteuid() == 0 && options[chromium.NoSandboxOption] != "true" {
		cli.Notify(stderr, tool, "Chromium has no sandbox when root runs it: run this as another user, or pass --no-sandbox to accept that")
	}
}

package conformcli

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/cli/builtin"
	"github.com/koder-dev/koder-audit/internal/cli/config"
	"github.com/koder-dev/koder-audit/internal/conformance"
	"github.com/koder-dev/koder-audit/internal/protocol/driverws"
	"github.com/koder-dev/koder-audit/plugins"
	"github.com/koder-dev/koder-audit/plugins/ods/terminal"
	"github.com/koder-dev/koder-audit/plugins/ods/web"
)

var builtIns = builtin.Set{
	{Name: "ods-terminal", New: func() contract.Surface { return terminal.New() }},
	{Name: "ods-web", New: func() contract.Surface { return web.New() }},
}

func builtInNames() string { return strings.Join(builtIns.Names(), ", ") }

func isBuiltIn(name string) bool {
	_, found, _ := builtIns.Find(name)
	return found
}

// connectFlags say how a renderer is started, and set its timeout.
type connectFlags struct {
	browser, timeout, shuffle string
	noSandbox                 bool
}

func (f *connectFlags) declare(set *pflag.FlagSet) {
	set.StringVar(&f.timeout, "timeout", conformance.DefaultTimeout.String(), "the `time` allowed for each call of a driver")
	set.StringVar(&f.browser, "browser", "", "the `path` of Chrome, Chromium or Edge, for ods-web (default: the first one found)")
	set.BoolVar(&f.noSandbox, "no-sandbox", false, "run that browser without its sandbox, as containers may need")
}

func (f *connectFlags) parseTimeout() (time.Duration, error) {
	limit, err := cli.ParseDuration(f.timeout)
	if err != nil || limit <= 0 || limit > 24*time.Hour {
		return 0, fmt.Errorf("--timeout %q is not a time between zero and a day: write it as 10s or 2m", f.timeout)
	}
	return limit, nil
}

func (f *connectFlags) find(name string) (conformance.Renderer, error) {
	if strings.Contains(name, "://") {
		return conformance.WebSocket(name), driverws.CheckAddress(name)
	}
	settings := contract.Settings{Options: map[string]string{}}
	if f.browser != "" {
		settings.Options["browser"] = f.browser
	}
	if f.noSandbox {
		settings.Options["no-sandbox"] = "true"
	}
	if command, found, err := builtIns.Find(name); found {
		if f.shuffle != "" {
			settings.Options["shuffle"] = f.shuffle
		}
		return conformance.Plugin(command, settings), err
	}
	command, err := plugins.Find(name)
	if err != nil {
		return conformance.Plugin(command, settings), fmt.Errorf("%w; or use %s, or ws://127.0.0.1:PORT", err, builtInNames())
	}
	pins, err := config.ReadPins("")
	if err == nil {
		err = pins.Check(command)
	}
	return conformance.Plugin(command, settings), err
}

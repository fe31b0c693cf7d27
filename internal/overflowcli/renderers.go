package overflowcli

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/config"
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

const (
	defaultRenderer = "chromium"
	// servePrefix and a built-in renderer's name make the binary that plugin, which is how it starts its own.
	servePrefix = "serve-"
)

type builtIn struct {
	name    string
	surface func() contract.Surface
}

var builtIns = []builtIn{
	{defaultRenderer, func() contract.Surface { return chromium.New() }},
	{"terminal", terminal.New},
	{"android", android.New},
	{"ios", ios.New},
	{"flutter", flutter.New},
	{"ods-web", func() contract.Surface { return odsweb.New() }},
	{"ods-terminal", func() contract.Surface { return odsterminal.New() }},
	{"firefox", webdriver.Firefox},
	{"webkit", webdriver.WebKit},
}

func serveCommands() (commands []*cobra.Command) {
	for _, each := range builtIns {
		commands = append(commands, &cobra.Command{
			Use: servePrefix + each.name, Hidden: true, Run: func(*cobra.Command, []string) { plugins.Serve(each.surface()) },
		})
	}
	return commands
}

func findRenderer(name string, pins config.Pins) (plugins.Command, error) {
	at := slices.IndexFunc(builtIns, func(each builtIn) bool { return strings.EqualFold(name, each.name) })
	if at < 0 {
		command, err := plugins.Find(name)
		if err != nil {
			return command, err
		}
		return command, pins.Check(command)
	}
	self, err := os.Executable()
	if err != nil {
		return plugins.Command{}, errors.Join(errors.New("cannot find this program's own file, to start it as the renderer"), err)
	}
	return plugins.Command{Name: builtIns[at].name, Path: self, Args: []string{servePrefix + builtIns[at].name}}, nil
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

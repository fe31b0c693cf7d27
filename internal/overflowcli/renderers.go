package overflowcli

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/plugins"
	"github.com/koder-dev/koder-audit/plugins/chromium"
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
}

func serveCommands() (commands []*cobra.Command) {
	for _, each := range builtIns {
		commands = append(commands, &cobra.Command{
			Use: servePrefix + each.name, Hidden: true, Run: func(*cobra.Command, []string) { plugins.Serve(each.surface()) },
		})
	}
	return commands
}

func findRenderer(name string, pins map[string]string) (plugins.Command, error) {
	at := slices.IndexFunc(builtIns, func(each builtIn) bool { return strings.EqualFold(name, each.name) })
	if at < 0 {
		command, err := plugins.Find(name)
		if err != nil {
			return command, err
		}
		return command, checkPin(command, pins[command.Name])
	}
	self, err := os.Executable()
	if err != nil {
		return plugins.Command{}, errors.Join(errors.New("cannot find this program's own file, to start it as the renderer"), err)
	}
	return plugins.Command{Name: builtIns[at].name, Path: self, Args: []string{servePrefix + builtIns[at].name}}, nil
}

func checkPin(command plugins.Command, pin string) error {
	if pin == "" {
		return nil
	}
	program, err := os.ReadFile(command.Path)
	if err != nil {
		return err
	}
	if digest := fmt.Sprintf("%x", sha256.Sum256(program)); digest != pin {
		return fmt.Errorf("%s has the SHA-256 %s, not the one pinned for %s: restore the file, or update the pin", command.Path, digest, command.Name)
	}
	return nil
}

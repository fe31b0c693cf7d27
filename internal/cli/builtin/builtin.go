// Package builtin lets a command carry renderers, which it starts by running its own binary as a plugin.
package builtin

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/plugins"
)

const servePrefix = "serve-"

// Renderer has a name in lower case.
type Renderer struct {
	Name string
	New  func() contract.Surface
}

// Set holds the renderers of one command.
type Set []Renderer

// Names lists them in the set's order.
func (s Set) Names() (names []string) {
	for _, each := range s {
		names = append(names, each.Name)
	}
	return names
}

// Commands are the hidden subcommands that serve them.
func (s Set) Commands() (commands []*cobra.Command) {
	for _, each := range s {
		commands = append(commands, &cobra.Command{
			Use: servePrefix + each.Name, Hidden: true, Run: func(*cobra.Command, []string) { plugins.Serve(each.New()) },
		})
	}
	return commands
}

// Find says how to start the renderer of that name, in any letter case, if the set has it.
func (s Set) Find(name string) (command plugins.Command, found bool, err error) {
	for _, each := range s {
		if !strings.EqualFold(name, each.Name) {
			continue
		}
		self, err := os.Executable()
		if err != nil {
			err = fmt.Errorf("cannot find this program's own file, to start it as the renderer: %w", err)
		}
		return plugins.Command{Name: each.Name, Path: self, Args: []string{servePrefix + each.Name}}, true, err
	}
	return command, false, nil
}

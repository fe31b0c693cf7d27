// Package builtin lets a command carry renderers, which it starts by running its own binary as a plugin.
package builtin

import (
	"fmt"
	"os"
	"slices"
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
	// RunAgainst says, for the table in the docs, what it has really been run against.
	RunAgainst string
	// Terminal is set when it draws on a terminal.
	Terminal bool
	// Sample is what it is verified with, if that is not a web page. A Location is a file among the command's samples.
	Sample        contract.Target
	SampleOptions map[string]string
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

// Lookup gives the renderer of that name, in any letter case. It is the zero Renderer if the set has none.
func (s Set) Lookup(name string) Renderer {
	if at := slices.IndexFunc(s, func(each Renderer) bool { return strings.EqualFold(name, each.Name) }); at >= 0 {
		return s[at]
	}
	return Renderer{}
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
	if name = s.Lookup(name).Name; name == "" {
		return command, false, nil
	}
	self, err := os.Executable()
	if err != nil {
		err = fmt.Errorf("cannot find this program's own file, to start it as the renderer: %w", err)
	}
	return plugins.Command{Name: name, Path: self, Args: []string{servePrefix + name}}, true, err
}

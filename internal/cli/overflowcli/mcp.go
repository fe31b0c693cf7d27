package overflowcli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/internal/cli/mcpserver"
	"github.com/koder-dev/koder-audit/internal/engine/localsite"
)

// sharedWithMCP are the audit's flags that the server takes too. None of them writes a file.
var sharedWithMCP = []string{
	"allow-origin", "offline", "config", "viewport", "category", "rule", "variant", "wcag", "strict", "discover", "baseline",
	"header", "cookie", "storage-state", "root", "timeout", "wait", "fix-budget", "jobs", "browser", "no-sandbox", "ignore-https-errors",
}

// mcpFlags are the server's own. koder.toml cannot set them, since an agent can edit that file.
type mcpFlags struct {
	folder               string
	folders              []string
	anyHost, allowSubmit bool
}

func mcpCommand() *cobra.Command {
	var own mcpFlags
	var f auditFlags
	// koder.toml is read against every flag of an audit, since one file serves both.
	all := pflag.NewFlagSet("audit", pflag.ContinueOnError)
	f.declare(all)
	command := &cobra.Command{
		Use: "mcp [flags]", Short: "Let a coding agent audit pages, as an MCP server on standard input and output", Args: cobra.NoArgs,
		Long: `Serves the Model Context Protocol on standard input and output, so that a coding agent can audit pages in Chromium.
It writes no files. It opens only loopback addresses and the files in its folder, unless an --allow flag says otherwise.`,
		RunE: func(command *cobra.Command, _ []string) error {
			limits, err := own.enterFolder(&f)
			if err != nil {
				return err
			}
			auditor, err := newAgentAuditor(&f, all, limits)
			if err != nil {
				return err
			}
			defer auditor.warm.Close()
			auditor.settings.noteMissingSandbox(command.ErrOrStderr())
			return mcpserver.Serve(command.Context(), auditor.serverConfig(), command.InOrStdin(), command.OutOrStdout())
		},
	}
	set := command.Flags()
	set.SortFlags = false
	set.StringVar(&own.folder, "folder", "", "work in this `folder`, from which koder.toml and all other paths are read (default: the working folder)")
	set.StringArrayVar(&own.folders, "allow-folder", nil, "another `folder` whose files may be opened; repeatable")
	set.BoolVar(&own.anyHost, "allow-network", false, "let the agent open any host, and let pages reach any")
	set.BoolVar(&own.allowSubmit, "allow-submit", false, "let the agent's steps submit forms, send data and leave the page")
	for _, name := range sharedWithMCP {
		set.AddFlag(all.Lookup(name))
	}
	set.Lookup("allow-origin").Usage = "an `origin` beside loopback that the agent may open and pages may reach; repeatable"
	return command
}

// enterFolder must be called before koder.toml is read, so that only a --root of the command line widens the limits.
func (m mcpFlags) enterFolder(f *auditFlags) (mcpserver.Limits, error) {
	limits := mcpserver.Limits{Folders: localsite.Folders{}, AnyHost: m.anyHost, Submit: m.allowSubmit}
	if m.folder != "" {
		if err := os.Chdir(m.folder); err != nil {
			return limits, fmt.Errorf("cannot work in --folder %q (%w): name the project's folder", m.folder, errors.Unwrap(err))
		}
	}
	for i, folder := range append([]string{".", f.root}, m.folders...) {
		whole, err := filepath.Abs(folder)
		// Some clients start their servers at the top of the disk, which nobody has chosen to open.
		if folder == "" || i == 0 && m.folder == "" && filepath.Dir(whole) == whole {
			continue
		}
		if info, missing := os.Stat(whole); err != nil || missing != nil || !info.IsDir() {
			return limits, fmt.Errorf("%q is not a folder: check --allow-folder and --root", folder)
		}
		limits.Folders = append(limits.Folders, whole)
	}
	return limits, nil
}

// explainToAgent gives what the commands explain and rules print.
func explainToAgent(rule string) (string, error) {
	command := explainCommand()
	if rule == "" {
		command = rulesCommand()
	}
	var text strings.Builder
	command.SetOut(&text)
	err := command.RunE(command, []string{rule})
	return text.String(), err
}

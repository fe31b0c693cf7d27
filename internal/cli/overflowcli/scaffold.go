package overflowcli

import (
	"fmt"
	"io"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/koder-dev/koder-audit/internal/browser/browserpath"
	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/cli/scaffold"
	"github.com/koder-dev/koder-audit/internal/report/display"
)

func scaffoldCommands() []*cobra.Command {
	return []*cobra.Command{
		modulesCommand("init", "Write a layout suite for each UI module, and wire its test runner to it", initModules),
		modulesCommand("coverage", "Print a Markdown table of the UI modules, and the categories that each has specs for", printCoverage),
		findBrowserCommand(),
		printSensorCommand(),
	}
}

// modulesCommand acts on the modules that it can read, and then fails if there were others.
func modulesCommand(name, short string, act func(w io.Writer, root string, modules []scaffold.Module) []error) *cobra.Command {
	return &cobra.Command{
		Use: name + " [DIR]", Short: short,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) > 1 {
				return fmt.Errorf("%s takes one folder: put quotes round a name with spaces", name)
			}
			root := append(args, ".")[0]
			modules, errs := scaffold.Find(root)
			if len(modules) > 0 {
				errs = append(errs, act(command.OutOrStdout(), root, modules)...)
			}
			if len(errs) == 0 {
				return nil
			}
			for _, err := range errs[:len(errs)-1] {
				cli.Notify(command.ErrOrStderr(), tool, err.Error())
			}
			return errs[len(errs)-1]
		},
	}
}

func printCoverage(w io.Writer, root string, modules []scaffold.Module) []error {
	fmt.Fprint(w, scaffold.Coverage(root, modules))
	return nil
}

func initModules(w io.Writer, _ string, modules []scaffold.Module) (errs []error) {
	for i, module := range modules {
		if i > 0 {
			fmt.Fprintln(w)
		}
		fmt.Fprintf(w, "%s (%s)\n", display.Plain(module.Dir), module.Kind)
		result, err := scaffold.Init(module)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		for _, line := range describeInit(module, result) {
			fmt.Fprintf(w, "  %-8s %s\n", line.Verb, display.Plain(line.Text))
		}
	}
	return errs
}

func describeInit(module scaffold.Module, result scaffold.Result) (lines []scaffold.Note) {
	add := func(verb, text string) {
		if text != "" {
			lines = append(lines, scaffold.Note{Verb: verb, Text: text})
		}
	}
	if module.Kind == scaffold.Terminal {
		add("wrote", "nothing: a terminal has no viewports")
		return lines
	}
	if len(result.Written) == 0 {
		add("wrote", "nothing: every file is there")
	}
	add("wrote", listFiles(result.Written))
	add("kept", listFiles(result.Edited))
	add("wired", listFiles(result.Wired))
	enter := ""
	if module.Dir != "." {
		enter = "cd " + shellWord(module.Dir) + " && "
	}
	for _, note := range result.Notes {
		if note.Verb == "install" || note.Verb == "record" {
			note.Text = enter + note.Text
		}
		add(note.Verb, note.Text)
	}
	add("run", enter+result.Command)
	return lines
}

// listFiles counts the specs, unless they are few.
func listFiles(names []string) string {
	isSpec := func(name string) bool { return strings.Contains(path.Base(name), ".spec.") }
	others := slices.DeleteFunc(slices.Clone(names), isSpec)
	if specs := len(names) - len(others); specs > 3 {
		names = append([]string{fmt.Sprintf("%d specs in %s", specs, path.Dir(names[slices.IndexFunc(names, isSpec)]))}, others...)
	}
	return strings.Join(names, ", ")
}

var plainWord = regexp.MustCompile(`^[\w./@:-]+$`)

func shellWord(dir string) string {
	if dir = filepath.ToSlash(dir); strings.HasPrefix(dir, "-") {
		dir = "./" + dir
	}
	switch {
	case plainWord.MatchString(dir):
		return dir
	case runtime.GOOS == "windows":
		return `"` + dir + `"`
	}
	return "'" + strings.ReplaceAll(dir, "'", `'\''`) + "'"
}

// findBrowserCommand lets the npm package share this program's search.
func findBrowserCommand() *cobra.Command {
	var headed bool
	command := &cobra.Command{
		Use: "find-browser", Hidden: true, Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			found, err := browserpath.Find("")
			if headed {
				found, err = browserpath.FindHeaded()
			}
			if err == nil {
				fmt.Fprintln(command.OutOrStdout(), found)
			}
			return err
		},
	}
	command.Flags().BoolVar(&headed, "headed", false, "find one that can show a window")
	return command
}

package conformcli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/scenarios"
)

// choiceFlags say which scenarios a command is about.
type choiceFlags struct {
	paths, patterns []string
	withLibrary     bool
}

func (f *choiceFlags) declareFiles(set *pflag.FlagSet) {
	set.StringArrayVar(&f.paths, "scenarios", nil, "use the scenarios at this `path`, a file or a folder, in place of the built-in library; repeatable")
	set.BoolVar(&f.withLibrary, "with-library", false, "use the built-in library as well as --scenarios")
}

// formerNames lead to the scenarios that have replaced them, so that a command which names one still works.
var formerNames = map[string]string{
	"list/shows-rows-in-the-order-added":     "list/shows-each-row-added",
	"list/sorts-text-in-locale-order":        "list/sorts-text-from-a-to-z",
	"list/keeps-ties-in-order":               "list/sorts-text-from-z-to-a",
	"data/is-seeded-in-order":                "data/is-seeded",
	"data/ids-ascend-as-text":                "data/equal-rows-get-different-ids",
	"submit/stores-values-as-strings":        "submit/stores-each-type-of-value",
	"detail/shows-the-newest-row":            "detail/shows-a-row",
	"unmount/is-safe-twice-and-ends-the-app": "unmount/is-safe-twice",
}

func fits(pattern string, scenario scenarios.Scenario) bool {
	pattern = strings.ToLower(strings.TrimSpace(pattern))
	for former, name := range formerNames {
		if name == scenario.Name && strings.HasPrefix(former, pattern) {
			return true
		}
	}
	return strings.HasPrefix(strings.ToLower(scenario.Name), pattern)
}

// choose keeps the scenarios whose names start with one of the patterns, or all if there is none.
func (f *choiceFlags) choose(stderr io.Writer) ([]scenarios.Scenario, error) {
	all, err := f.load(stderr)
	if err != nil {
		return nil, err
	}
	for _, pattern := range f.patterns {
		if slices.ContainsFunc(all, func(scenario scenarios.Scenario) bool { return fits(pattern, scenario) }) {
			continue
		} else if _, err := os.Stat(pattern); err == nil {
			return nil, fmt.Errorf("no scenario's name starts with %q: for a file or folder of scenarios, write --scenarios", pattern)
		}
		return nil, fmt.Errorf("no scenario's name starts with %q: see %s list", pattern, tool)
	}
	return slices.DeleteFunc(all, func(scenario scenarios.Scenario) bool {
		return len(f.patterns) > 0 && !slices.ContainsFunc(f.patterns, func(pattern string) bool { return fits(pattern, scenario) })
	}), nil
}

// load prints each mistake in the files on a line of its own, and returns the last.
func (f *choiceFlags) load(stderr io.Writer) ([]scenarios.Scenario, error) {
	if len(f.paths) == 0 {
		return scenarios.All(), nil
	}
	own, err := scenarios.Load(f.paths...)
	if err != nil {
		lines := strings.Split(err.Error(), "\n")
		for _, line := range lines[:len(lines)-1] {
			cli.Notify(stderr, tool, line)
		}
		return nil, errors.New(lines[len(lines)-1])
	} else if !f.withLibrary {
		return own, nil
	}
	// One of the user's takes the place of a built-in one with its name, so that a later library cannot clash with it.
	return append(slices.DeleteFunc(scenarios.All(), func(builtIn scenarios.Scenario) bool {
		return slices.ContainsFunc(own, func(each scenarios.Scenario) bool { return each.Name == builtIn.Name })
	}), own...), nil
}

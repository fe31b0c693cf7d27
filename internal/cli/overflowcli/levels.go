package overflowcli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/internal/cli/config"
)

// addLevels reads the values of --rule. Each replaces an earlier setting of the same rule or category.
func addLevels(levels map[string]audits.Level, texts []string) error {
	for _, text := range texts {
		name, value, found := strings.Cut(text, "=")
		id, err := config.ParseRule(name)
		if err != nil {
			return err
		} else if !found {
			return fmt.Errorf("--rule %s has no level: write %[1]s=error, %[1]s=warning or %[1]s=off", id)
		}
		if levels[id], err = config.ParseLevel(id, value); err != nil {
			return err
		}
	}
	return nil
}

// checkRulesOn refuses the settings under which a run, or a category that it names, would pass unchecked.
func checkRulesOn(rules audits.Options) error {
	on := rules.CategoriesOn()
	for _, category := range rules.Categories {
		if !slices.Contains(on, category) {
			return fmt.Errorf("every rule of category %s is off: leave it out of --category, or turn it on with --rule", category.Title())
		}
	}
	if len(on) == 0 {
		return errors.New("every category is off, so nothing would be checked: turn one on with --rule, or in [audit.rules]")
	}
	return nil
}

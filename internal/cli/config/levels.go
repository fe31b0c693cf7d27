package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/internal/report/spelling"
	"github.com/koder-dev/koder-audit/matrix"
)

var levelNames = []string{string(audits.LevelError), string(audits.LevelWarning), string(audits.LevelOff)}

func ruleIDs() (ids []string) {
	for _, rule := range audits.Rules() {
		ids = append(ids, rule.ID)
	}
	return ids
}

// ParseRule reads a rule's ID or a category's letter, in any letter case.
func ParseRule(text string) (string, error) {
	text = strings.TrimSpace(text)
	if rule, known := audits.Lookup(text); known {
		return rule.ID, nil
	}
	for _, category := range matrix.AllCategories() {
		if strings.EqualFold(text, string(category)) {
			return string(category), nil
		} else if strings.EqualFold(text, category.Name()) {
			return "", fmt.Errorf("unknown rule %q: for the category, write its letter, %s", text, category)
		}
	}
	if meant := spelling.Nearest(text, ruleIDs()); meant != "" {
		return "", fmt.Errorf("unknown rule %q: did you mean %q?", text, meant)
	}
	return "", fmt.Errorf("unknown rule %q: give a category's letter from A to G, or a rule that `koder-overflow-audit rules` lists", text)
}

// AddLevels reads settings such as "F=error". Each replaces an earlier one for the same rule or category.
func AddLevels(levels map[string]audits.Level, texts ...string) error {
	for _, text := range texts {
		name, value, found := strings.Cut(text, "=")
		id, err := ParseRule(name)
		if err != nil {
			return err
		} else if !found {
			return fmt.Errorf("the rule %s has no level: write %[1]s=error, %[1]s=warning or %[1]s=off", id)
		}
		if levels[id], err = parseLevel(id, value); err != nil {
			return err
		}
	}
	return nil
}

func parseLevel(id, text string) (audits.Level, error) {
	level := strings.ToLower(strings.TrimSpace(text))
	if !slices.Contains(levelNames, level) {
		return "", fmt.Errorf("%s cannot be set to %q: use error, warning or off", id, text)
	}
	return audits.Level(level), nil
}

// ParseVariant reads a variant's name, in any letter case.
func ParseVariant(text string) (matrix.VariantName, error) {
	var known []string
	for _, name := range matrix.VariantNames() {
		known = append(known, string(name))
	}
	name := strings.ToLower(strings.TrimSpace(text))
	if !slices.Contains(known, name) {
		return "", fmt.Errorf("unknown variant %q: %s", text, spelling.Suggest(name, known))
	}
	return matrix.VariantName(name), nil
}

// levels reads [audit.rules].
func (f *File) levels() map[string]audits.Level {
	levels, table := map[string]audits.Level{}, f.audit.get("rules")
	if table != nil && !table.is(unstable.Table) {
		f.fail(table, `rules must be a table: write a line [audit.rules], and below it lines such as F = "error"`)
	}
	if misnamed := f.audit.get("rule"); misnamed.is(unstable.Table) {
		f.fail(misnamed, "unknown table [audit.rule]: did you mean [audit.rules]?")
	}
	for _, v := range f.entries(table) {
		id, err := ParseRule(v.key)
		switch {
		case err != nil:
		case levels[id] != "":
			err = fmt.Errorf("%s is set twice: keep one", id)
		case !v.is(unstable.String):
			err = fmt.Errorf(`%s must be "error", "warning" or "off", in quotes`, id)
		default:
			levels[id], err = parseLevel(id, v.text)
		}
		if err != nil {
			f.fail(v, "%s", err)
		}
	}
	// The flag's own key is read here, so that a --rule on the command line does not replace all of it.
	for _, v := range items(f.audit.get("rule")) {
		if err := AddLevels(levels, strings.Split(f.text(v), ",")...); err != nil {
			f.fail(v, "%s", err)
		}
	}
	return levels
}

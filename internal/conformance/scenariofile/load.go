// Package scenariofile reads and plays the scenarios that are written in YAML or JSON. docs/reference/scenario-files.md
// describes the format.
package scenariofile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/report/spelling"
)

// Scenario is one entry of a file.
type Scenario struct {
	Name, Description, DefinedBy, Source, RequiresSpecVersion string
	Since                                                     int
	// Tags are those that it names, and those that its steps need.
	Tags []contract.Tag
	Spec json.RawMessage
	// Files are those that it was read from.
	Files []string

	steps []step
}

// step is one line of a scenario.
type step struct {
	// place is the file and the line.
	place, text string
	// guard is "try", "refused" or empty.
	guard, name string
	argument    *node
	// app is the one that a restart mounts, and names are those of the app that the step acts on.
	app   json.RawMessage
	names *names
}

// Steps has one line of text for each step.
func (s *Scenario) Steps() (lines []string) {
	for _, each := range s.steps {
		lines = append(lines, each.text)
	}
	return lines
}

// Load reads scenario files. Each error starts with the file and the line.
func (read Reader) Load(paths ...string) (all []*Scenario, err error) {
	var problems []error
	l := loader{read: read, places: map[string]string{}, apps: map[string]json.RawMessage{}}
	for _, path := range paths {
		found, err := l.file(path)
		all, problems = append(all, found...), append(problems, err)
	}
	if err := errors.Join(problems...); err != nil {
		return nil, err
	}
	return all, nil
}

type loader struct {
	*document
	read Reader
	// places says where each name was first used.
	places map[string]string
	apps   map[string]json.RawMessage
}

func (l *loader) file(path string) (all []*Scenario, err error) {
	text, err := l.read(path)
	if err != nil {
		return nil, fmt.Errorf("%s: cannot be read: %w", path, err)
	} else if l.document, err = parseDocument(path, text); err != nil {
		return nil, err
	} else if err := l.validate(); err != nil {
		return nil, err
	}
	for _, entry := range elements(member(l.root, "scenarios")) {
		scenario, err := l.scenario(entry)
		if err != nil {
			return nil, err
		}
		all = append(all, scenario)
	}
	return all, nil
}

func (l *loader) place(n *node) string { return fmt.Sprintf("%s:%d", l.path, n.Line) }

func (l *loader) scenario(entry *node) (s *Scenario, err error) {
	text := func(key string) string { return strings.Join(strings.Fields(textOf(member(entry, key))), " ") }
	s = &Scenario{
		Name: text("name"), Description: text("checks"), DefinedBy: text("definedBy"), Source: text("source"),
		RequiresSpecVersion: text("requiresSpecVersion"), Tags: []contract.Tag{contract.TagCore}, Files: []string{l.path},
	}
	s.Since, _ = strconv.Atoi(text("since"))
	if first, taken := l.places[s.Name]; taken {
		return nil, l.errorAt(entry.Line, "the name %q is already used at %s", s.Name, first)
	}
	l.places[s.Name] = l.place(entry)
	if _, err := semver.NewConstraint(cmp.Or(s.RequiresSpecVersion, "*")); err != nil {
		return nil, l.errorAt(member(entry, "requiresSpecVersion").Line, "%q is not a semver range, such as ^1.0.0", s.RequiresSpecVersion)
	}
	app := cmp.Or(member(entry, "app"), member(l.root, "app"))
	if app == nil {
		return nil, l.errorAt(entry.Line, "the scenario needs app, unless the file has one for all its scenarios")
	} else if s.Spec, err = l.app(s, app); err != nil {
		return nil, err
	}
	for _, tag := range elements(member(entry, "needs")) {
		if err := l.checkTag(tag); err != nil {
			return nil, err
		}
		s.need(contract.Tag(tag.Value))
	}
	mounted := namesIn(s.Spec)
	s.need(mounted.tags...)
	for _, each := range elements(member(entry, "steps")) {
		next, err := l.step(s, each, mounted)
		if err != nil {
			return nil, err
		}
		s.need(slices.Concat(next.names.tags, next.tags())...)
		s.steps, mounted = append(s.steps, next), next.names
	}
	return s, nil
}

func (s *Scenario) need(tags ...contract.Tag) {
	for _, tag := range tags {
		if tag != "" && !slices.Contains(s.Tags, tag) {
			s.Tags = append(s.Tags, tag)
		}
	}
}

// MayNeed reports whether a tag is one of ours, or a user's own.
func MayNeed(tag contract.Tag) bool {
	return slices.Contains(contract.AllTags(), tag) || strings.HasPrefix(string(tag), "x-")
}

func (l *loader) checkTag(tag *node) error {
	if MayNeed(contract.Tag(tag.Value)) {
		return nil
	}
	var known []string
	for _, each := range contract.AllTags() {
		known = append(known, string(each))
	}
	return l.errorAt(tag.Line, "there is no tag %q, and a tag of your own starts with x-: %s", tag.Value, spelling.Suggest(tag.Value, known))
}

// app reads a spec that is written in place, or in a file beside this one.
func (l *loader) app(s *Scenario, app *node) (spec json.RawMessage, err error) {
	if isMap(app) {
		var indented bytes.Buffer
		err = json.Indent(&indented, toJSON(app), "", "  ")
		return append(indented.Bytes(), '\n'), err
	}
	path := filepath.FromSlash(strings.ReplaceAll(app.Value, `\`, "/"))
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(l.path), path)
	}
	if s.Files = append(s.Files, path); l.apps[path] == nil {
		if l.apps[path], err = l.read.App(path); err != nil {
			return nil, l.errorAt(app.Line, "the app %s %s", path, err)
		}
	}
	return l.apps[path], nil
}

// split reads a step that is a bare name, or a name with its argument.
func split(n *node) (name string, argument *node) {
	if isMap(n) {
		return n.Content[0].Value, n.Content[1]
	}
	return n.Value, nil
}

func (l *loader) step(s *Scenario, n *node, mounted *names) (next step, err error) {
	next = step{place: l.place(n), text: oneLine(n), names: mounted}
	if next.name, next.argument = split(n); next.argument != nil {
		next.text = next.name + ": " + oneLine(next.argument)
	}
	if next.name == "try" || next.name == "refused" {
		next.guard = next.name
		next.name, next.argument = split(next.argument)
	}
	if next.name == "restart" {
		if next.app = s.Spec; member(next.argument, "app") != nil {
			next.app, err = l.app(s, member(next.argument, "app"))
		}
		next.names = namesIn(next.app)
	}
	return next, cmp.Or(err, l.checkNames(next))
}

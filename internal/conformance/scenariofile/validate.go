package scenariofile

import (
	"bytes"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/koder-dev/koder-audit/internal/report/spelling"
)

// Version is that of the format.
const Version = 1

// Schema is the JSON Schema of a scenario file. It alone decides what shape a file may have.
//
//go:embed schema.json
var Schema []byte

const (
	maxErrors  = 10
	oneStepKey = "the step must have one key: indent what belongs to it, and start each further step with a -"
)

var schemaValue = sync.OnceValue(func() any {
	value, _ := jsonschema.UnmarshalJSON(bytes.NewReader(Schema))
	return value
})

var compiledSchema = sync.OnceValue(func() *jsonschema.Schema {
	const location = "urn:koder:scenarios"
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	_ = compiler.AddResource(location, schemaValue())
	return compiler.MustCompile(location)
})

type problem struct {
	line int
	text string
}

func (d *document) validate() error {
	if version := member(d.root, "version"); version != nil && version.ShortTag() == "!!int" && version.Value != strconv.Itoa(Version) {
		return d.errorAt(version.Line, "this is version %s of the format, and this release reads version %d: upgrade koder-conformance", version.Value, Version)
	} else if isApp(d.root) {
		return d.errorAt(d.root.Line, "this is an app, not a scenario file: name it under app in a scenario file")
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(toJSON(d.root)))
	if err != nil {
		return d.errorAt(d.root.Line, "%s", err)
	}
	invalid, ok := errors.AsType[*jsonschema.ValidationError](compiledSchema().Validate(value))
	if !ok {
		return nil
	}
	problems := d.problemsOf(invalid)
	slices.SortFunc(problems, func(a, b problem) int { return cmp.Or(a.line-b.line, strings.Compare(a.text, b.text)) })
	var all []error
	for _, each := range slices.Compact(problems) {
		all = append(all, d.errorAt(each.line, "%s", each.text))
	}
	if len(all) > maxErrors {
		all = append(all[:maxErrors], fmt.Errorf("%s: there are %d more errors", d.path, len(all)-maxErrors))
	}
	return errors.Join(all...)
}

func isApp(root *node) bool {
	return member(root, "appName") != nil && member(root, "scenarios") == nil
}

var typeNames = strings.NewReplacer(
	"boolean, number, string", "text", "null, boolean, number, string", "text", "object", "a map of keys", "array", "a list", "string", "text",
	"integer", "a whole number", "number", "a number", "boolean", "true or false", "null", "empty",
)

func (d *document) problemsOf(invalid *jsonschema.ValidationError) (problems []problem) {
	for _, cause := range invalid.Causes {
		problems = append(problems, d.problemsOf(cause)...)
	}
	if len(problems) > 0 {
		return problems
	}
	at, name := d.locate(invalid.InstanceLocation)
	rule := schemaAt(invalid.SchemaURL)
	text := name + ": " + invalid.ErrorKind.LocalizedString(message.NewPrinter(language.English))
	switch cause := invalid.ErrorKind.(type) {
	case *kind.AdditionalProperties:
		known, _ := rule["properties"].(map[string]any)
		if name == "the step" && len(at.Content) > 2 {
			return []problem{{at.Line, oneStepKey}}
		}
		for key := range members(at) {
			if slices.Contains(cause.Properties, key.Value) {
				problems = append(problems, problem{key.Line, fmt.Sprintf("%s has no key %q: %s", name, key.Value, spelling.Suggest(key.Value, slices.Sorted(maps.Keys(known))))})
			}
		}
		return problems
	case *kind.Required:
		text = name + " needs " + strings.Join(cause.Missing, " and ")
	case *kind.Type:
		text = fmt.Sprintf("%s must be %s, and is %s", name, strings.ReplaceAll(typeNames.Replace(strings.Join(cause.Want, ", ")), ", ", " or "), typeNames.Replace(cause.Got))
	case *kind.MinItems, *kind.MinProperties, *kind.MinLength:
		text = name + " is empty"
	case *kind.MaxProperties:
		text = name + " may have only one key: an operator stands alone in its map"
		if name == "the step" || name == "try" || name == "refused" {
			text = oneStepKey
		}
	case *kind.Const:
		text = fmt.Sprintf("%s must be the number %d, with no quotes", name, Version)
	case *kind.Format:
		advice := map[string]string{"date-time": "write it as 2026-01-01T00:00:00Z", "regex": "write a regular expression in RE2 syntax"}
		text = fmt.Sprintf("%s is %s: %s", name, oneLine(at), advice[cause.Want])
	case *kind.Enum:
		var known []string
		for _, each := range cause.Want {
			known = append(known, fmt.Sprint(each))
		}
		text = fmt.Sprintf("%s cannot be just %s: %s", name, oneLine(at), spelling.Suggest(at.Value, known))
		if strings.Contains(at.Value, ":") {
			text = fmt.Sprintf("%s is read as one word: add a space after the colon", oneLine(at))
		}
	}
	return []problem{{at.Line, text}}
}

// locate finds a value, and what to call it.
func (d *document) locate(location []string) (at *node, name string) {
	at, name = d.root, "the file"
	for _, step := range location {
		if isMap(at) {
			at, name = member(at, step), step
		} else {
			index, _ := strconv.Atoi(step)
			at, name = at.Content[index], cmp.Or(map[string]string{"scenarios": "the scenario", "steps": "the step"}[name], "an item of "+name)
		}
	}
	return at, name
}

func schemaAt(location string) map[string]any {
	parsed, _ := url.Parse(location)
	rule, _ := schemaValue().(map[string]any)
	for _, key := range strings.Split(parsed.Fragment, "/")[1:] {
		rule, _ = rule[key].(map[string]any)
	}
	return rule
}

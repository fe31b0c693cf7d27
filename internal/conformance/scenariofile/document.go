package scenariofile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/koder-dev/koder-audit/internal/store/textfile"
)

// Anchors can make a small file stand for a huge or endless value.
const (
	maxValues = 1_000_000
	maxDepth  = 100
)

type node = yaml.Node

// document is one parsed file, with its aliases replaced by what they stand for.
type document struct {
	path   string
	root   *node
	values int
}

func (d *document) errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", d.path, max(line, 1), fmt.Sprintf(format, args...))
}

// jsonEscapes finds a surrogate pair, which is the one piece of JSON that YAML lacks.
var jsonEscapes = regexp.MustCompile(`\\\\|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w`)

func parseDocument(path string, text []byte) (*document, error) {
	d := &document{path: path}
	if !utf8.Valid(text) {
		return nil, fmt.Errorf("%s: is not UTF-8: save it in that encoding", path)
	}
	if strings.EqualFold(filepath.Ext(path), ".json") {
		if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(any))); ok {
			return nil, d.errorAt(lineOf(text, syntax), "this is not JSON: %s", syntax)
		}
		text = jsonEscapes.ReplaceAllFunc(text, func(escape []byte) []byte {
			var char string
			_ = json.Unmarshal(fmt.Appendf(nil, `"%s"`, escape), &char)
			return quote(char)[1 : len(quote(char))-1]
		})
	}
	var all []node
	err := yaml.Load(text, &all, yaml.WithAllDocuments())
	if syntax, ok := errors.AsType[*yaml.LoadError](err); ok {
		return nil, d.syntaxError(syntax)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	} else if len(all) == 0 || len(all[0].Content) == 0 {
		return nil, d.errorAt(1, "the file is empty: it needs version and scenarios")
	} else if len(all) > 1 {
		return nil, d.errorAt(all[1].Line, "a second YAML document starts here: give it a file of its own")
	}
	d.root = all[0].Content[0]
	return d, d.expand(d.root, 0)
}

func lineOf(text []byte, syntax *json.SyntaxError) int {
	return textfile.LineAt(text, int(syntax.Offset)-1)
}

func (d *document) syntaxError(syntax *yaml.LoadError) error {
	line, start := syntax.Mark.Line, ""
	if from := syntax.ContextMark.Line; from > 0 && from != line {
		start = fmt.Sprintf(", in what starts on line %d", from)
	}
	return d.errorAt(line, "%s%s: indent with spaces and not tabs, check the brackets and quotes, and quote text that starts with { or holds \": \"", syntax.Message, start)
}

func (d *document) expand(n *node, depth int) error {
	if d.values++; d.values > maxValues || depth > maxDepth {
		return d.errorAt(n.Line, "the file is past the limit of %d values or %d levels, with its aliases expanded", maxValues, maxDepth)
	}
	if strings.HasPrefix(n.Tag, "!") && !strings.HasPrefix(n.Tag, "!!") {
		return d.errorAt(n.Line, "YAML reads %s as a tag: quote text that starts with !", n.Tag)
	}
	for i, child := range n.Content {
		n.Content[i] = cmp.Or(child.Alias, child)
		if err := d.expand(n.Content[i], depth+1); err != nil {
			return err
		}
	}
	lines := map[string]int{}
	for key, value := range members(n) {
		if key.Kind != yaml.ScalarNode {
			return d.errorAt(key.Line, "a key must be text: quote a value that starts with {")
		} else if n.Style == yaml.FlowStyle && value.Value == "" && value.ShortTag() == "!!null" {
			return d.errorAt(key.Line, "%s has no value: quote text that starts with { or holds a comma, and write a blank as \"\"", key.Value)
		} else if key.ShortTag() == "!!merge" {
			return d.errorAt(key.Line, "the merge key << is not supported: write the keys out")
		} else if first, repeated := lines[key.Value]; repeated {
			return d.errorAt(key.Line, "the key %q is already on line %d", key.Value, first)
		}
		lines[key.Value] = key.Line
	}
	return nil
}

// members goes through the keys and values of a map, in order. Any other node has none.
func members(n *node) iter.Seq2[*node, *node] {
	return func(yield func(key, value *node) bool) {
		for i := 0; isMap(n) && i < len(n.Content) && yield(n.Content[i], n.Content[i+1]); i += 2 {
			continue
		}
	}
}

func isMap(n *node) bool { return n != nil && n.Kind == yaml.MappingNode }

// member is nil for a key that is absent.
func member(n *node, name string) *node {
	for key, value := range members(n) {
		if key.Value == name {
			return value
		}
	}
	return nil
}

func elements(n *node) []*node {
	if n == nil || n.Kind != yaml.SequenceNode {
		return nil
	}
	return n.Content
}

// textOf is a scalar as it was typed, so that 1.50 and 007 keep their zeros. It is empty for null or nothing.
func textOf(n *node) string {
	switch {
	case n == nil || n.ShortTag() == "!!null":
		return ""
	case n.ShortTag() == "!!bool":
		return strings.ToLower(n.Value)
	}
	return n.Value
}

func quote(text string) []byte { return []byte(show(text)) }

// show writes a value as JSON, for people.
func show(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSpace(text.String())
}

// toJSON keeps the order of keys, on which an app may depend.
func toJSON(n *node) json.RawMessage {
	var parts [][]byte
	switch tag := n.ShortTag(); {
	case isMap(n):
		for key, value := range members(n) {
			parts = append(parts, fmt.Appendf(nil, "%s:%s", quote(key.Value), toJSON(value)))
		}
		return fmt.Appendf(nil, "{%s}", bytes.Join(parts, []byte(",")))
	case n.Kind == yaml.SequenceNode:
		for _, element := range n.Content {
			parts = append(parts, toJSON(element))
		}
		return fmt.Appendf(nil, "[%s]", bytes.Join(parts, []byte(",")))
	case tag == "!!null":
		return []byte("null")
	case (tag == "!!bool" || tag == "!!int" || tag == "!!float") && json.Valid([]byte(textOf(n))):
		return []byte(textOf(n))
	}
	return quote(n.Value)
}

var plainText = regexp.MustCompile(`^[\pL\pN_$][\pL\pN_$ .@/+-]*$`)

// oneLine writes a node as YAML on one line.
func oneLine(n *node) string {
	var parts []string
	switch {
	case isMap(n):
		for key, value := range members(n) {
			parts = append(parts, oneLine(key)+": "+oneLine(value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case n.Kind == yaml.SequenceNode:
		for _, element := range n.Content {
			parts = append(parts, oneLine(element))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case n.Style == 0 && plainText.MatchString(n.Value):
		return n.Value
	}
	return string(toJSON(n))
}

package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// value is a TOML value that knows its line, and the order of its keys. Decoding into structs would lose both.
type value struct {
	// key is the name that it, or the list that holds it, has in its table.
	key  string
	line int
	kind unstable.Kind
	text string
	// children are a list's items, or a table's values.
	children []*value
}

// get returns nil for a key that is missing, and every reader takes nil as its zero.
func (v *value) get(key string) *value {
	if v != nil && v.kind == unstable.Table {
		if at := slices.IndexFunc(v.children, func(child *value) bool { return child.key == key }); at >= 0 {
			return v.children[at]
		}
	}
	return nil
}

func (v *value) is(kind unstable.Kind) bool { return v != nil && v.kind == kind }

func (v *value) add(child *value) *value {
	v.children = append(v.children, child)
	return child
}

func parseDocument(path string, text []byte) (*value, error) {
	// The parser alone does not reject a repeated key.
	if err := toml.Unmarshal(text, new(map[string]any)); err != nil {
		if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := placed.Position()
			path = fmt.Sprintf("%s:%d", path, line)
		}
		return nil, fmt.Errorf("%s: this is not valid TOML: %s", path, strings.TrimPrefix(err.Error(), "toml: "))
	}
	var p parser
	p.Reset(text)
	root := &value{kind: unstable.Table, line: 1}
	for table := root; p.NextExpression(); {
		switch node := p.Expression(); node.Kind {
		case unstable.Table:
			table = p.descend(root, node, unstable.Table)
		case unstable.ArrayTable:
			list := p.descend(root, node, unstable.Array)
			table = list.add(&value{key: list.key, line: p.line, kind: unstable.Table})
		case unstable.KeyValue:
			p.fill(p.descend(table, node, unstable.Invalid), node.Value())
		}
	}
	return root, p.Error()
}

type parser struct {
	unstable.Parser
	// line is the line of the last node that had a position. Not all kinds have one.
	line int
}

func (p *parser) note(node *unstable.Node) {
	if node.Raw.Length > 0 {
		p.line = p.Shape(node.Raw).Start.Line
	}
}

// descend follows a dotted key from a table, and creates what is missing on the way.
func (p *parser) descend(at *value, node *unstable.Node, kind unstable.Kind) *value {
	for parts := node.Key(); parts.Next(); {
		p.note(parts.Node())
		if at.kind == unstable.Array {
			at = at.children[len(at.children)-1]
		}
		key := string(parts.Node().Data)
		next := at.get(key)
		if next == nil {
			if next = at.add(&value{key: key, line: p.line, kind: unstable.Table}); parts.IsLast() {
				next.kind = kind
			}
		}
		at = next
	}
	return at
}

func (p *parser) fill(v *value, node *unstable.Node) {
	v.kind, v.text = node.Kind, string(node.Data)
	switch node.Kind {
	case unstable.Integer, unstable.Float:
		v.text = strings.ReplaceAll(v.text, "_", "")
	case unstable.Array:
		for items := node.Children(); items.Next(); {
			p.note(items.Node())
			p.fill(v.add(&value{key: v.key, line: p.line}), items.Node())
		}
	case unstable.InlineTable:
		v.kind = unstable.Table
		for pairs := node.Children(); pairs.Next(); {
			p.fill(p.descend(v, pairs.Node(), unstable.Invalid), pairs.Node().Value())
		}
	}
}

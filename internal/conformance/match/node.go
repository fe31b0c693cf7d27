package match

import (
	"strings"
)

type kind int

const (
	literal kind = iota // null, a bool, a time: equal when their texts are
	number
	text
	id
	anyNumber
	anyString
	incomparable
	list
	set
	record
	keyed // a map whose keys hold ids, as a set of entries
	entry // a key and its value
)

// node is a value reduced to its shape.
type node struct {
	kind kind
	path Path
	// text is how a leaf is written, and an id's identity.
	text     string
	value    float64
	whole    bool
	children []*node
	// ids lists the ids at or under this node.
	ids []string
	// hidesID is set if a wildcard at or under this node stands where an id would.
	hidesID bool
}

func (n *node) add(child *node) {
	n.children = append(n.children, child)
	n.ids = append(n.ids, child.ids...)
	n.hidesID = n.hidesID || child.hidesID
}

// name is the node's key in its record.
func (n *node) name() string { return n.path[len(n.path)-1].Name }

// maxShown is the length past which the members of a value are left out of messages.
const maxShown = 240

func (n *node) String() string {
	if n == nil {
		return "nothing"
	}
	var out strings.Builder
	n.write(&out)
	return out.String()
}

func (n *node) write(out *strings.Builder) {
	switch n.kind {
	case list, set:
		n.writeMembers(out, "[", ", ", "]")
	case record, keyed:
		n.writeMembers(out, "{", ", ", "}")
	case entry:
		n.writeMembers(out, "", ": ", "")
	case id:
		out.WriteString("id " + n.text)
	default:
		out.WriteString(n.text)
	}
}

func (n *node) writeMembers(out *strings.Builder, opening, separator, closing string) {
	out.WriteString(opening)
	for i, child := range n.children {
		if i > 0 {
			out.WriteString(separator)
		}
		if out.Len() > maxShown {
			out.WriteString("…")
			break
		}
		if n.kind == record {
			out.WriteString(child.name() + ": ")
		}
		child.write(out)
	}
	out.WriteString(closing)
}

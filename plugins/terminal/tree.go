package terminal

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins/internal/naming"
)

// buildTree measures in columns and lines. A line keeps its true length.
func buildTree(viewport matrix.Viewport, blocks []block) (*geometry.Tree, []contract.Detail) {
	tree := &geometry.Tree{Page: geometry.XYWH(0, 0, float64(viewport.Width), float64(viewport.Height))}
	var details []contract.Detail
	uses := naming.Uses{}
	add := func(kind, words string, node geometry.Node) {
		name := fmt.Sprintf("%s[%s]", kind, words)
		if first, _, _ := strings.Cut(words, " "); kind == "table" {
			// Its later columns may be cut off at some widths.
			name = fmt.Sprintf("table[%s]", first)
		}
		name, node.Key = uses.Unique(name)
		node.Container = node.Parent
		tree.Nodes, details = append(tree.Nodes, node), append(details, contract.Detail{Selector: name, Kind: kind, Text: words})
	}
	boxOf := func(l line) geometry.Rect {
		return geometry.XYWH(0, float64(l.row), float64(l.width), float64(l.rows))
	}
	add("terminal", viewport.ID, geometry.Node{Box: tree.Page, Parent: geometry.Screen})
	for _, b := range blocks {
		parent := geometry.Root
		if b.rigid {
			box, words := boxOf(b.lines[0]), ""
			for _, l := range b.lines {
				if box = box.Union(boxOf(l)); words == "" {
					words = firstWords(l)
				}
			}
			parent = geometry.NodeID(len(tree.Nodes))
			add("table", words, geometry.Node{Box: box, Flags: geometry.Table})
		}
		for _, l := range b.lines {
			add("line", firstWords(l), geometry.Node{Box: boxOf(l), Flags: geometry.Text, Parent: parent})
		}
	}
	return tree, details
}

// firstWords leaves out a line's frame.
func firstWords(l line) string {
	const maxLength = 40
	var words []string
	for word := range strings.FieldsFuncSeq(l.text(), func(r rune) bool { return r == ' ' || r == '|' || r >= 0x2500 && r <= 0x257F }) {
		if strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			words = append(words, word)
		}
	}
	if letters := []rune(strings.Join(words, " ")); len(letters) > maxLength {
		return string(letters[:maxLength-1]) + "…"
	}
	return strings.Join(words, " ")
}

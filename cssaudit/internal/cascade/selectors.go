package cascade

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2/css"

	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// Selector is one selector of a rule, with any nesting spelled out.
type Selector struct {
	Text string
	// key is the same for selectors that match the same elements, and weight orders their specificity.
	key    string
	weight int
}

const root = ":root"

// maxSelectorSize bounds a list in tokens, and in bytes once nested, since nested lists multiply.
const maxSelectorSize = 1 << 14

// Selectors gives the selectors to which the declarations in a block apply. There is always at least one.
func (s *Sheet) Selectors(block *syntax.Block) []Selector {
	if s.selectors == nil {
		s.selectors = make([][]Selector, s.Blocks)
	}
	if s.selectors[block.Index] == nil {
		s.selectors[block.Index] = s.resolve(block)
	}
	return s.selectors[block.Index]
}

func (s *Sheet) resolve(block *syntax.Block) []Selector {
	outer := block.Parent
	for outer != nil && syntax.IsGroupRule(outer.AtRule) {
		outer = outer.Parent
	}
	switch {
	case block.Inline:
		return inline(block)
	case block.AtRule == "property":
		return []Selector{{Text: root, key: root}}
	case block.AtRule != "" && block.AtRule != "scope" && outer != nil:
		return s.Selectors(outer)
	}
	own := split(block.Prelude)
	if block.AtRule != "" {
		own = []string{syntax.Excerpt("@"+block.AtRule+" "+block.Prelude, maxSelectorSize)}
	}
	if outer != nil {
		own = nest(s.Selectors(outer), own)
	}
	if len(own) == 0 {
		return uniqueSelector(block)
	}
	selectors := make([]Selector, len(own))
	for i, text := range own {
		selectors[i] = newSelector(text)
	}
	return selectors
}

// inline gives the style attribute of html or body the key of that element's selector, since a page has only one of each.
func inline(block *syntax.Block) []Selector {
	selectors := uniqueSelector(block)
	if end := strings.IndexAny(block.Prelude, "#.["); end > 0 && commonAncestors[block.Prelude[:end]] > 0 {
		selectors[0].key, selectors[0].weight = newSelector(block.Prelude[:end]).key, math.MaxInt
	}
	return selectors
}

// uniqueSelector makes a selector that equals no other.
func uniqueSelector(block *syntax.Block) []Selector {
	return []Selector{{Text: syntax.Excerpt(block.Prelude, 200), key: strconv.Itoa(block.Index)}}
}

// commonAncestors gives the specificity of the ancestors that every element has, with a type as 1 and a class as 10.
var commonAncestors = map[string]int{":where(:root)": 0, ":where(html)": 0, "html": 1, "body": 1, root: 10, "html:root": 11}

func newSelector(text string) Selector {
	selector := Selector{Text: text, key: text}
	for !strings.HasPrefix(selector.key, ".") {
		first, rest, more := strings.Cut(selector.key, " ")
		weight, found := commonAncestors[first]
		if !found || more && (rest == "" || isCombinator(rest[:1])) || !more && first == "body" {
			break
		}
		selector.key, selector.weight = rest, selector.weight+weight
		if !more {
			selector.key = root
			break
		}
	}
	return selector
}

func isCombinator(text string) bool { return text == ">" || text == "+" || text == "~" }

// split writes each selector of a list in one way, whatever its spacing and the case of its tags.
func split(prelude string) []string {
	if isPlain(prelude) {
		return strings.Split(prelude, ", ")
	}
	tokens := syntax.TokenizeUpTo(prelude, maxSelectorSize)
	if len(tokens) == maxSelectorSize {
		return nil
	}
	var list []string
	for _, selector := range syntax.Split(tokens) {
		for i := range selector {
			token := &selector[i]
			var before syntax.Token
			if i > 0 {
				before = selector[i-1]
			}
			if token.Type == css.IdentToken && !before.IsDelim(".") && !before.IsDelim("=") {
				token.Text = strings.ToLower(token.Text)
			}
			token.Spaced = token.Spaced || isCombinator(token.Text) || isCombinator(before.Text) || before.Type == css.CommaToken
		}
		if len(selector) > 0 {
			list = append(list, syntax.Join(selector))
		}
	}
	return list
}

// isPlain reports whether a selector list is already written as split would write it. Most are, and they skip the lexer.
func isPlain(prelude string) bool {
	for i := range len(prelude) {
		char := prelude[i]
		switch {
		case 'a' <= char && char <= 'z', '0' <= char && char <= '9', char == '.', char == '-', char == '_', char == '#', char == ':':
		case i == 0 || i == len(prelude)-1:
			return false
		case char == ' ' && prelude[i-1] != ' ':
		case char == ',' && prelude[i-1] != ' ' && prelude[i+1] == ' ':
		case char != '>' || prelude[i-1] != ' ' || prelude[i+1] != ' ':
			return false
		}
	}
	return prelude != "" && len(prelude) < maxSelectorSize
}

// nest puts each parent in the place of &. It gives nothing when the result would be too large.
func nest(parents []Selector, own []string) []string {
	var list []string
	size := 0
	for _, text := range own {
		pieces := aroundAmpersands(text)
		for _, parent := range parents {
			if size += len(text) + len(parent.Text)*len(pieces); size > maxSelectorSize {
				return nil
			}
			list = append(list, strings.Join(pieces, parent.Text))
		}
	}
	return list
}

func aroundAmpersands(text string) []string {
	if !strings.Contains(text, "&") || isCombinator(text[:1]) {
		text = "& " + text
	}
	return strings.Split(text, "&")
}

// ancestorKeys lists the keys of the rules from which an element is certain to get a custom property, nearest first: for
// ".hero > .shape.big" they are itself, ".hero > .shape", "*", ".hero", the body and the root.
func ancestorKeys(key string) []string {
	if key == root {
		return []string{root, "*"}
	}
	keys := []string{key}
	depth, sibling, ownElement := 0, false, true
	for i := len(key) - 1; i > 0 && len(keys) < 32; i-- {
		switch char := key[i]; {
		case key[i-1] == '\\':
		case char == ')' || char == ']':
			depth++
		case char == '(' || char == '[':
			depth--
		case depth > 0:
		case char == ' ' && isCombinator(key[i-1:i]):
		case char == ' ':
			sibling = strings.HasPrefix(key[i:], " + ") || strings.HasPrefix(key[i:], " ~ ")
			if ownElement {
				keys, ownElement = append(keys, "*"), false
			}
		}
		if depth == 0 && !sibling && strings.IndexByte(" .#:[", key[i]) >= 0 && strings.IndexByte(` \:>+~`, key[i-1]) < 0 {
			keys = append(keys, key[:i])
		}
	}
	if ownElement {
		keys = append(keys, "*")
	}
	return slices.Concat(keys, []string{"body", ":host", root})
}

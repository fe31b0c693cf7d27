package cascade

import (
	"regexp"
	"strings"

	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// layer is a cascade layer. Of two normal declarations, the one in the layer of higher rank wins.
type layer struct {
	inner []*layer
	named map[string]*layer
	rank  int
}

var importedLayer = regexp.MustCompile(`(?i)\blayer\(([^)]+)\)`)

// orderLayers ranks the layers by their first mention.
func (v *View) orderLayers() {
	for _, block := range v.Layers {
		if !v.Applies(block.Parent) {
			continue
		}
		outer := v.context(block.Parent).layer
		switch {
		case block.AtRule == "import":
			if found := importedLayer.FindStringSubmatch(block.Prelude); found != nil {
				outer.declare(found[1])
			}
		case strings.Contains(block.Prelude, ","):
			for name := range strings.SplitSeq(block.Prelude, ",") {
				outer.declare(name)
			}
		default:
			v.context(block)
		}
	}
	v.outermost.layer.rankFrom(0)
}

// declare finds or adds the layer with a dotted name. A layer without a name is always new.
func (l *layer) declare(path string) *layer {
	for _, name := range strings.SplitN(strings.TrimSpace(path), ".", syntax.MaxDepth) {
		next := l.named[name]
		if next == nil || name == "" {
			if l.named == nil {
				l.named = map[string]*layer{}
			}
			next = &layer{}
			l.inner, l.named[name] = append(l.inner, next), next
		}
		l = next
	}
	return l
}

// rankFrom puts a layer's own rules above those of the layers inside it.
func (l *layer) rankFrom(rank int) (next int) {
	for _, inner := range l.inner {
		rank = inner.rankFrom(rank)
	}
	l.rank = rank
	return rank + 1
}

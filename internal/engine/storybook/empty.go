package storybook

import (
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
)

// IsEmpty looks at the whole page, since a story may render only into a portal. Storybook's root and a decorator's
// wrapper have a size, but draw nothing. Text for screen readers counts, and a play function may have closed all that there was.
func IsEmpty(tree *geometry.Tree) bool {
	const drawn = geometry.Text | geometry.Image | geometry.Control | geometry.Decorative | geometry.Painted | geometry.Placeholder | geometry.Opaque
	played := slices.ContainsFunc(tree.Marks, func(mark geometry.Mark) bool { return mark.Kind == geometry.MarkPlayed })
	return !played && !slices.ContainsFunc(tree.Nodes[geometry.Root+1:], func(node geometry.Node) bool {
		return node.Is(geometry.Text) || node.Is(drawn) && !node.Is(geometry.Hidden|geometry.Body) && node.Box.Area() > 0
	})
}

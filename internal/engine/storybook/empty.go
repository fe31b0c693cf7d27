package storybook

import (
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
)

// IsEmpty looks at the whole page, since a story may render only into a portal. Storybook's root and a decorator's
// wrapper have a size, but draw nothing.
func IsEmpty(tree *geometry.Tree) bool {
	const drawn = geometry.Text | geometry.Image | geometry.Control | geometry.Decorative | geometry.Painted | geometry.Placeholder | geometry.Opaque
	return !slices.ContainsFunc(tree.Nodes[geometry.Root+1:], func(node geometry.Node) bool {
		return node.Is(drawn) && !node.Is(geometry.Hidden|geometry.Body) && node.Box.Area() > 0
	})
}

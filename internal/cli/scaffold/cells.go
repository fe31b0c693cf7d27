package scaffold

import (
	"fmt"

	"github.com/koder-dev/koder-audit/internal/cli/scaffold/native"
	"github.com/koder-dev/koder-audit/matrix"
)

// suiteFolder is where a module keeps its specs.
const suiteFolder = native.Folder

var (
	extensions = map[Kind]string{Web: "ts", Flutter: "dart", Android: "kt"}
	titles     = map[matrix.Category]string{
		matrix.Overflow: "Viewport overflow", matrix.Overlap: "Chrome overlap", matrix.Proportion: "Decorative proportion",
		matrix.Collision: "Decorative collision", matrix.Reach: "Scroll and reachability",
	}
)

// cell is a place in the matrix table at which a category applies. Each has one spec.
type cell struct {
	Row      matrix.Viewport
	Category matrix.Category
}

func cells() (all []cell) {
	for _, row := range matrix.Viewports() {
		for _, category := range matrix.Categories() {
			if len(matrix.Plan(row, []matrix.Category{category})) > 0 {
				all = append(all, cell{row, category})
			}
		}
	}
	return all
}

// Title names the category.
func (c cell) Title() string { return titles[c.Category] }

// spec is the file's path in its module.
func (c cell) spec(kind Kind) string {
	return fmt.Sprintf("%s/%s-%s.spec.%s", suiteFolder, c.Row.ID, c.Category, extensions[kind])
}

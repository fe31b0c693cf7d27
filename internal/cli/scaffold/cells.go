package scaffold

import (
	"fmt"

	"github.com/koder-dev/koder-audit/internal/cli/scaffold/native"
	"github.com/koder-dev/koder-audit/matrix"
)

// suiteFolder is where a module keeps its specs.
const suiteFolder = native.Folder

var extensions = map[Kind]string{Web: "ts", Flutter: "dart", Android: "kt"}

// cell is a viewport and a category that applies to it. Each has one spec.
type cell struct {
	Viewport matrix.Viewport
	Category matrix.Category
}

// measures reports whether a kind of suite can check a category. The native helpers record too little for content (F).
func (k Kind) measures(category matrix.Category) bool { return k == Web || category != matrix.Content }

func cells(kind Kind) (all []cell) {
	for _, viewport := range matrix.Viewports() {
		for _, category := range matrix.Categories() {
			if kind.measures(category) && len(matrix.Plan(viewport, []matrix.Category{category})) > 0 {
				all = append(all, cell{viewport, category})
			}
		}
	}
	return all
}

// spec is the file's path in its module.
func (c cell) spec(kind Kind) string {
	return fmt.Sprintf("%s/%s-%s.spec.%s", suiteFolder, c.Viewport.ID, c.Category, extensions[kind])
}

package patch

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/koder-dev/koder-audit/internal/report"
)

// Write writes the verified fixes of a report as a unified diff. It writes nothing if there are none.
func Write(w io.Writer, r *report.Report) error {
	fixes, _ := Fixes(r.Findings)
	plan := New(fixes)
	root := plan.root()
	slices.SortFunc(plan.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	for _, file := range plan.Files {
		path, _ := pathFrom(root, file.Path)
		from, to, tab := quoted("a/"+path), quoted("b/"+path), ""
		// Without the tab, patch ends a name at its first space.
		if strings.Contains(path, " ") {
			tab = "\t"
		}
		if _, err := fmt.Fprintf(w, "diff --git %s %s\n%s", from, to, udiff.Unified(from+tab, to+tab, file.Before, file.After)); err != nil {
			return err
		}
	}
	return nil
}

// root is the folder from which the diff applies: the top of the repository, else the working folder. A diff cannot
// lead out of its folder, so for files elsewhere it is the nearest one that holds them all.
func (p *Plan) root() string {
	if len(p.Files) == 0 {
		return ""
	}
	holdsAll := func(folder string) bool {
		return !slices.ContainsFunc(p.Files, func(file File) bool {
			_, inside := pathFrom(folder, file.Path)
			return !inside
		})
	}
	working, _ := realPath(".")
	nearest := filepath.Dir(p.Files[0].Path)
	for _, folder := range []string{workTree(working), workTree(nearest), working} {
		if holdsAll(folder) {
			return folder
		}
	}
	for !holdsAll(nearest) && nearest != filepath.Dir(nearest) {
		nearest = filepath.Dir(nearest)
	}
	return nearest
}

// quoted writes a path as git does, which keeps a line break in it from starting a line of the diff.
func quoted(path string) string {
	var escaped strings.Builder
	for _, char := range []byte(path) {
		if char < ' ' || char == 0x7f || char == '"' || char == '\\' {
			fmt.Fprintf(&escaped, `\%03o`, char)
		} else {
			escaped.WriteByte(char)
		}
	}
	if escaped.Len() == len(path) {
		return path
	}
	return `"` + escaped.String() + `"`
}

// Notes say what the diff of a report leaves out, and where it applies if that is not the working folder.
func Notes(r *report.Report) (lines []string) {
	fixes, left := Fixes(r.Findings)
	plan := New(fixes)
	for _, each := range slices.Concat(plan.LeftAlone, left) {
		lines = append(lines, each.Line())
	}
	if working, _ := realPath("."); len(plan.Files) > 0 && plan.root() != working {
		lines = append(lines, "apply the patch in "+plan.root())
	}
	return lines
}

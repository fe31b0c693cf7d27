package snapshot

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store"
)

// candidateFiles are the files that the discovered states of one viewport may be compared with when their names have
// changed. A stored name can hold a generated id, so only geometry shows which file belongs to which state.
type candidateFiles [][]element

// findCandidateFiles returns none unless some state lacks its file and some file lacks its state.
func (s Store) findCandidateFiles(target string, viewport Cell, cells []Cell) (found candidateFiles) {
	var states []string
	lacking := false
	for _, cell := range cells {
		if cell.viewport == viewport.viewport {
			_, err := os.Stat(s.path(target, cell))
			states, lacking = append(states, cell.state), lacking || slices.Contains(s.Discovered, cell.state) && errors.Is(err, fs.ErrNotExist)
		}
	}
	if !lacking {
		return nil
	}
	folder := filepath.Dir(s.path(target, viewport))
	// A folder or file that cannot be read is no candidate, and the state's own file is reported as missing.
	files, _ := os.ReadDir(folder)
	renamed := false
	for _, file := range files {
		if !strings.HasPrefix(file.Name(), store.Name(viewport.viewport.ID)+"+") {
			continue
		}
		if stored, err := readSnapshot(filepath.Join(folder, file.Name()), viewport); err == nil && report.SeemsDiscovered(stored.State) {
			found, renamed = append(found, stored.Elements), renamed || !slices.Contains(states, stored.State)
		}
	}
	if !renamed {
		return nil
	}
	return found
}

// closest gives the changes from the file that is most like the cell.
func (s candidateFiles) closest(cell Cell, tolerance float64) (fewest []*change) {
	for i, stored := range s {
		changes := explain(stored, cell.elements, tolerance)
		if len(changes) == 0 {
			return nil
		} else if i == 0 || slices.Compare(distance(changes), distance(fewest)) < 0 {
			fewest = changes
		}
	}
	return fewest
}

// distance counts first the boxes that came or went, which mark another state's file, and then all that changed.
func distance(changes []*change) []int {
	unpaired, changed := 0, 0
	for _, c := range changes {
		if c.kind == appeared || c.kind == vanished {
			unpaired++
		}
		changed += 1 + len(c.affected)
	}
	return []int{unpaired, changed}
}

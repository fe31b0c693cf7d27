package snapshot

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store"
	"github.com/koder-dev/koder-audit/matrix"
)

// Rule is the rule of every finding here.
const Rule = "snapshot-changed"

const (
	version    = 1
	maxFileMiB = 256
)

// Store is a folder of snapshot files, one for each target, layout state and viewport.
type Store struct {
	Folder string
	// Tolerance is how much a position or a size may differ, in px.
	Tolerance float64
	// Discovered lists the layout states whose files may have other names. Optional lists those that are skipped when
	// they have no file, where any other would fail.
	Discovered, Optional []string
}

type heading struct {
	Version  int    `json:"version"`
	Target   string `json:"target"`
	State    string `json:"state"`
	Viewport string `json:"viewport"`
	Width    int    `json:"width"`
	Height   int    `json:"height"`
}

type snapshotFile struct {
	heading
	Elements []element `json:"elements"`
}

func (s Store) path(target string, cell Cell) string {
	name := store.Name(cell.viewport.ID)
	if cell.state != matrix.DefaultState {
		name += "+" + store.Name(cell.state)
	}
	return filepath.Join(s.folderOf(target), name+".json")
}

func (s Store) folderOf(target string) string { return filepath.Join(s.Folder, store.Name(target)) }

func (c Cell) rewritten(rewrite func(string) string) Cell {
	c.state, c.elements = rewrite(c.state), slices.Clone(c.elements)
	for i := range c.elements {
		e := &c.elements[i]
		e.Name, e.Text, e.ID, e.Kind = rewrite(e.Name), rewrite(e.Text), rewrite(e.ID), rewrite(e.Kind)
	}
	return c
}

// Compare compares the cells with their snapshots. When one is missing or unreadable it returns an error, together with
// what the others showed.
func (s Store) Compare(target string, cells []Cell, rewrite func(string) string) (findings []report.Finding, skipped []report.Skip, err error) {
	// No distance is greater than NaN, so it would let everything pass.
	if !(s.Tolerance >= 0) || math.IsInf(s.Tolerance, 0) {
		return nil, nil, fmt.Errorf("the tolerance is %g: give --tolerance a number of px, 0 or more", s.Tolerance)
	}
	all := collector{target: target, at: map[changeID]int{}}
	var missing []string
	cells = slices.Clone(cells)
	for i, cell := range cells {
		cells[i] = cell.rewritten(rewrite)
	}
	others := map[matrix.Viewport]candidateFiles{}
	for _, cell := range cells {
		path := s.path(rewrite(target), cell)
		stored, readErr := readSnapshot(path, cell)
		absent := errors.Is(readErr, fs.ErrNotExist)
		if readErr != nil && !absent {
			err = cmp.Or(err, fmt.Errorf("cannot use the snapshot %s: %w", path, readErr))
			continue
		}
		if _, known := others[cell.viewport]; !known {
			others[cell.viewport] = s.findCandidateFiles(rewrite(target), cell, cells)
		}
		var files candidateFiles
		if !absent {
			files = candidateFiles{stored.Elements}
		}
		if slices.Contains(s.Discovered, cell.state) {
			files = append(files, others[cell.viewport]...)
		}
		changes := files.closest(cell, s.Tolerance)
		switch {
		case absent && slices.Contains(s.Optional, cell.state) && (len(files) == 0 || len(changes) > 0):
			all.skip(cell.reported(), "this state has no snapshot yet: run with --update-snapshots, and commit what it writes")
		case len(files) == 0:
			missing = append(missing, path)
		default:
			all.add(cell, changes, s.Tolerance)
		}
	}
	if err == nil && len(missing) > 0 {
		err = missingError(missing)
	}
	return all.findings, all.skipped, err
}

func missingError(paths []string) error {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = strings.TrimSuffix(filepath.Base(path), ".json")
	}
	const maxListed = 8
	list := strings.Join(names[:min(len(names), maxListed)], ", ")
	if len(names) > maxListed {
		list += fmt.Sprintf(" and %d more", len(names)-maxListed)
	}
	return fmt.Errorf("%s has no snapshot for %s: run with --update-snapshots, and commit what it writes", filepath.Dir(paths[0]), list)
}

func readSnapshot(path string, cell Cell) (*snapshotFile, error) {
	var stored snapshotFile
	const fix = "restore it, or write it again with --update-snapshots"
	err := store.Read(path, version, maxFileMiB, &stored)
	if corrupt := (*store.CorruptError)(nil); errors.As(err, &corrupt) {
		return nil, fmt.Errorf("%w; %s", err, fix)
	} else if err != nil {
		return nil, err
	}
	if stored.Width != cell.viewport.Width || stored.Height != cell.viewport.Height {
		return nil, fmt.Errorf("it was taken at %d×%d, and the viewport is now %d×%d; %s", stored.Width, stored.Height, cell.viewport.Width, cell.viewport.Height, fix)
	}
	depth := 0
	for i, e := range stored.Elements {
		if e.Depth < 1 || e.Depth > min(depth+1, geometry.MaxDepth) || len(e.Box) != 4 || !geometry.XYWH(e.Box[0], e.Box[1], e.Box[2], e.Box[3]).Finite() {
			return nil, fmt.Errorf("element %d (%s) has an invalid depth or box; %s", i, e.Name, fix)
		}
		depth = e.Depth
	}
	return &stored, nil
}

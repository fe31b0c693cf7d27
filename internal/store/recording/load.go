package recording

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/store"
	"github.com/koder-dev/koder-audit/matrix"
)

// Recording is a file that has been read and validated.
type Recording struct {
	// Target is what was measured, as the user named it then.
	Target string
	Info   contract.Info
	Scope

	order    []matrix.Cell
	cells    map[matrix.CellID]*recordedCell
	compared map[matrix.Cell]*recordedCell
}

type recordedCell struct {
	*cellRecord
	cell  matrix.Cell
	nodes []*node
}

// Load reads a recording and checks all of it. Its errors do not repeat the path.
func Load(path string) (*Recording, error) {
	var f file
	err := store.Read(path, version, maxFileMiB, &f)
	if corrupt := (*store.CorruptError)(nil); errors.As(err, &corrupt) {
		return nil, invalidRecording(err)
	} else if err != nil {
		return nil, err
	}
	r := &Recording{
		Target: cmp.Or(string(f.TargetBytes), f.Target, path), Scope: f.Scope, cells: map[matrix.CellID]*recordedCell{}, compared: map[matrix.Cell]*recordedCell{},
		Info: contract.Info{Name: cmp.Or(f.Renderer.Name, "of the recording"), Version: f.Renderer.Version, Capabilities: replayable(f.Renderer.Capabilities)},
	}
	for _, category := range r.Categories {
		if !slices.Contains(matrix.AllCategories(), category) {
			return nil, invalidRecording(fmt.Errorf("%q is not a category", category))
		}
	}
	if len(r.Categories) == 0 {
		r.Categories = matrix.Categories()
	}
	if err := r.addCells(f.Cells); err != nil {
		return nil, invalidRecording(err)
	}
	return r, nil
}

func invalidRecording(err error) error {
	return fmt.Errorf("it is not a valid recording: %w; record it again", err)
}

func (r *Recording) addCells(records []cellRecord) error {
	if len(records) == 0 || len(records) > maxCells {
		return fmt.Errorf("it has %d cells, and must have from 1 to %d", len(records), maxCells)
	}
	// Steps are cheap to follow, so a small file that expands to a huge one is rejected before any tree is built.
	cells, before, total := make([]*recordedCell, len(records)), &recordedCell{cellRecord: &cellRecord{}}, 0
	for i := range records {
		nodes, err := expandNodes(records[i].Nodes, before.nodes)
		if err = cmp.Or(err, expandSamples(records[i].Takes, before.Takes)); err != nil {
			return fmt.Errorf("cell %d: %w", i, err)
		}
		if total += len(nodes); total > maxNodes {
			return fmt.Errorf("its cells have more nodes than the limit of %d", maxNodes)
		}
		cells[i] = &recordedCell{cellRecord: &records[i], nodes: nodes}
		before = cells[i]
	}
	for i, c := range cells {
		if err := r.add(c); err != nil {
			return fmt.Errorf("cell %d (%s): %w", i, cmp.Or(c.cell.String(), "with no viewport"), err)
		}
	}
	return r.plan(slices.DeleteFunc(cells, func(c *recordedCell) bool { return c.Compared }))
}

func (r *Recording) add(c *recordedCell) (err error) {
	if c.cell, err = c.cellHeading.cell(); err != nil {
		return err
	}
	switch {
	case c.Compared:
		r.compared[c.cell] = c
	case r.cells[c.cell.ID()] != nil:
		return errors.New("an earlier cell has the same viewport, chrome, state and text scale or variant")
	default:
		r.cells[c.cell.ID()] = c
	}
	if _, err := c.measurement(r.Info); err != nil {
		return err
	}
	return c.checkAnswers()
}

// plan orders the cells by state and then by viewport, each in order of first appearance in the file.
func (r *Recording) plan(cells []*recordedCell) error {
	type groupID struct{ state, viewport string }
	var states []string
	groupsOf, cellsOf := map[string][]groupID{}, map[groupID][]matrix.Cell{}
	for _, c := range cells {
		group := groupID{c.cell.State, c.cell.Viewport.ID}
		if groupsOf[group.state] == nil {
			states = append(states, group.state)
		}
		if cellsOf[group] == nil {
			groupsOf[group.state] = append(groupsOf[group.state], group)
		} else if cellsOf[group][0].Viewport != c.cell.Viewport {
			return fmt.Errorf("two viewports are named %q", group.viewport)
		}
		cellsOf[group] = append(cellsOf[group], c.cell)
	}
	for _, state := range states {
		for _, group := range groupsOf[state] {
			all := cellsOf[group]
			if !slices.ContainsFunc(all, matrix.Cell.Plain) && all[0].Viewport.Zoom() == "" {
				return fmt.Errorf("%s has no layout with normal text and without URL bar, system bars or keyboard, which the others are compared with", group.viewport)
			}
			for _, planned := range audits.Plan(all[0].Viewport, audits.Options{Categories: r.Categories}, matrix.ChromeStates(all[0].Viewport)) {
				if planned.State = state; r.cells[planned.ID()] == nil {
					all = append(all, planned)
				}
			}
			slices.SortFunc(all, compareInViewport)
			r.order = append(r.order, all...)
		}
	}
	return nil
}

// Cells lists every planned cell of each recorded viewport, by state and then by viewport, the plain cell first. A planned
// cell that the file lacks is listed too, so that it cannot pass unnoticed: Measure returns ErrUnanswered.
func (r *Recording) Cells() []matrix.Cell { return slices.Clone(r.order) }

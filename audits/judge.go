package audits

import (
	"context"
	"slices"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Options choose what is judged.
type Options struct {
	// Categories is all of them when empty.
	Categories []matrix.Category
	// Strict reports the boxes that cross an edge and would be let pass.
	Strict bool
	// Explain lists those boxes, by reason.
	Explain bool
	// Allowed sets rules aside in markup that the team does not own.
	Allowed []Allowance
	// Timeout bounds each call on the session, if it is set.
	Timeout time.Duration `json:"-"`
}

// Judge applies the rules to the cells of one session. Give it each row's cells in the order of matrix.Plan.
type Judge struct {
	info    contract.Info
	session contract.Session
	options Options
	plain   plainCell
	// mayVary is set when the last verdict rests on input or timing.
	mayVary bool
	// recurs says, for each error that has been repeated, whether it happened again.
	recurs map[string]bool
}

// plainCell is what the other cells of a row are compared with.
type plainCell struct {
	width        float64
	hasTextField bool
	// trapped holds the keys of the controls that are out of reach, or put away, with no chrome at all.
	trapped map[uint64]bool
	answers map[keyedWay]contract.ScrollResult
}

type keyedWay struct {
	key     uint64
	towards geometry.Edge
}

// NewJudge takes the session whose probes the rules may use, as far as info declares them. It may be nil.
func NewJudge(info contract.Info, session contract.Session, options Options) *Judge {
	if len(options.Categories) == 0 {
		options.Categories = matrix.Categories()
	}
	return &Judge{info: info, session: session, options: options, recurs: map[string]bool{}}
}

// Wants reports whether a cell is worth measuring. If it is not because the renderer cannot, gap says so.
func (j *Judge) Wants(cell matrix.Cell) (wanted bool, gap *Gap) {
	if cell.Chrome.Kind == matrix.Keyboard && !j.plain.hasTextField {
		return false, nil
	}
	needs := map[matrix.ChromeKind]contract.Capability{
		matrix.URLBar: contract.URLBarState, matrix.SystemInsets: contract.SystemInsetStates, matrix.Keyboard: contract.KeyboardState,
	}[cell.Chrome.Kind]
	if cell.TextScale != 1 {
		needs = contract.TextScale
	}
	if needs != "" && !j.info.Can(needs) {
		return false, new(lacks(j.info, "", needs))
	}
	return true, nil
}

// Cell judges the measurement that the session returned last. An error means that a probe failed.
func (j *Judge) Cell(ctx context.Context, cell matrix.Cell, measurement *contract.Measurement) (Verdict, error) {
	s := newScene(ctx, j, cell, measurement)
	shows := s.checkRendered()
	if s.verdict.Failure != "" {
		return s.verdict, s.err
	}
	s.setAsideCovered()
	for _, rule := range registry {
		inCategory := slices.Contains(j.options.Categories, rule.Category) && cell.Judges(rule.Category) && rule.AppliesOn(cell.Viewport.Device)
		if rule.check == nil || rule.Category != "" && !inCategory || rule.applies != nil && !rule.applies(cell) {
			continue
		}
		check, gap := rule.checkFor(j.info)
		if gap != nil {
			s.verdict.Gaps = append(s.verdict.Gaps, *gap)
			continue
		}
		s.rule, s.idle = rule, false
		check(s)
		s.publish()
		// A rule that needs no capability reads marks, and has judged no layout.
		s.verdict.Judged = s.verdict.Judged || inCategory && !s.idle && len(rule.Needs) > 0
	}
	s.verdict.Judged = s.verdict.Judged && (shows || slices.ContainsFunc(s.verdict.Findings, needsRepeat))
	if cell.Plain() {
		j.remember(s)
	}
	j.mayVary = measurement.Scripted || s.restsOnInput
	return s.verdict, s.err
}

func (j *Judge) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if j.options.Timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, j.options.Timeout)
}

func (j *Judge) remember(s *scene) {
	j.plain = plainCell{}
	if hasChrome := s.cell.Viewport.Device == matrix.Phone || j.info.Can(contract.OwnScreens); !hasChrome {
		return
	}
	plain := plainCell{width: s.Page.Width(), trapped: map[uint64]bool{}}
	for id := range s.Nodes {
		if s.Nodes[id].Is(geometry.TextField) && s.isShown(geometry.NodeID(id)) {
			plain.hasTextField = true
			break
		}
	}
	if slices.Contains(j.options.Categories, matrix.Overlap) {
		for _, trap := range s.traps() {
			plain.trapped[s.key(trap.node)] = true
		}
		plain.answers = s.answers
	}
	j.plain = plain
}

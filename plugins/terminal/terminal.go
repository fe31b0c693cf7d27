// Package terminal runs a command in a pseudo-terminal, and measures what it prints.
package terminal

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/google/shlex"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// wideColumns is the width at which a line shows its true length.
const wideColumns = 300

type surface struct {
	// wait is how long a program may take to end, or to come to rest.
	wait time.Duration
	// exitCode is accepted beside 0.
	exitCode int
}

// New returns the renderer.
func New() contract.Surface { return &surface{wait: 5 * time.Second} }

func (s *surface) Start(_ context.Context, settings contract.Settings) (info contract.Info, err error) {
	for name, value := range settings.Options {
		switch name {
		case "wait":
			if s.wait, err = time.ParseDuration(value); err != nil || s.wait < restTime {
				return info, fmt.Errorf("the option wait is %q: give a time of %s or more, such as 20s", value, restTime)
			}
		case "exit-code":
			if s.exitCode, err = strconv.Atoi(value); err != nil {
				return info, fmt.Errorf("the option exit-code is %q: give a number", value)
			}
		default:
			return info, fmt.Errorf("the renderer terminal has no option %q: it takes wait and exit-code", name)
		}
	}
	return contract.Info{Name: "terminal", Capabilities: []contract.Capability{
		contract.UnclippedBounds, contract.Inspection, contract.StepsTaken, contract.OwnScreens, contract.OwnTargets, contract.Commands,
	}}, nil
}

func (s *surface) Open(_ context.Context, target contract.Target) (_ contract.Session, err error) {
	argv := target.Command
	if len(argv) == 0 {
		argv, err = shlex.Split(target.Location)
	}
	if err != nil || len(argv) == 0 {
		return nil, errors.New("it is not a command: close its quotes, or give it after --")
	} else if target.Offline {
		return nil, errors.New("a command cannot be kept off the network: leave out --offline")
	}
	return &session{surface: s, argv: argv, steps: target.Steps}, nil
}

type session struct {
	*surface
	argv    []string
	steps   []contract.Step
	details []contract.Detail
}

func (*session) Screens(context.Context) (screens []contract.Screen, _ error) {
	for _, viewport := range matrix.Terminals() {
		screens = append(screens, contract.Screen{Viewport: viewport})
	}
	return screens, nil
}

func (s *session) Measure(ctx context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	viewport := cell.Viewport
	if viewport.Device != matrix.Terminal {
		return nil, fmt.Errorf("%s is not a terminal viewport: give --viewport one such as terminal-80", viewport.ID)
	}
	shown, notices, err := s.run(ctx, viewport, viewport.Width)
	if err != nil {
		return nil, fmt.Errorf("at %d columns, %w", viewport.Width, err)
	}
	lines := shown.lines(true)
	var rows []line
	if shown.isFullScreen() {
		rows = shown.lines(false)
	}
	if slices.ContainsFunc(lines, func(l line) bool { return rows != nil && l.rows > 1 || mayBeClipped(l, viewport.Width) }) {
		wide, _, err := s.run(ctx, viewport, max(wideColumns, 2*viewport.Width))
		if err != nil {
			return nil, fmt.Errorf("in a wide terminal, %w", err)
		}
		lines = restore(rows, lines, wide.lines(false), viewport.Width)
	}
	measurement := &contract.Measurement{Notices: notices}
	measurement.Tree, s.details = buildTree(viewport, findBlocks(lines, viewport.Width))
	return measurement, nil
}

// run gives the screen as the steps have left it.
func (s *session) run(ctx context.Context, viewport matrix.Viewport, columns int) (_ *screen, notices []contract.Notice, err error) {
	p, err := start(s.argv, columns, viewport.Height)
	if err != nil {
		return nil, nil, err
	}
	defer p.stop()
	atRest := func(quiet time.Duration) bool { return quiet >= restTime && p.total > 0 }
	for _, step := range s.steps {
		if !contract.InRows(step.Rows, viewport) {
			continue
		}
		if _, err = p.watch(ctx, s.wait, atRest); err == nil {
			err = p.runStep(ctx, step)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%s (%s) failed: %w", step.Label, step, err)
		}
	}
	// A program that prints lines may have more to come after any pause.
	settled, err := p.watch(ctx, s.wait, func(quiet time.Duration) bool { return atRest(quiet) && p.isFullScreen() && p.hasOutput() })
	if err == nil && p.ended && p.awaitExit(restTime) && !slices.Contains([]int{0, s.exitCode}, p.command.ProcessState.ExitCode()) {
		err = fmt.Errorf("it ended with %s%s: fix the command, or give the option exit-code", p.command.ProcessState, p.lastLine())
	} else if err == nil && !p.hasOutput() {
		err = errors.New("it showed nothing: check the command, or raise the option wait")
	}
	switch {
	case p.exceedsLimits():
		notices = []contract.Notice{{Kind: contract.Unmeasured, Detail: fmt.Sprintf("it was stopped after %d lines or %d MiB of output", maxLines, maxOutput>>20)}}
	case !settled:
		notices = []contract.Notice{{Kind: contract.Unsettled, Detail: fmt.Sprintf("it was still running after %s, so its output so far was checked", s.wait)}}
	}
	return p.screen, notices, err
}

func (s *screen) hasOutput() bool { return s.lastLine() != "" }

func (s *screen) lastLine() string {
	for _, l := range slices.Backward(s.lines(true)) {
		if l.width > 0 {
			return fmt.Sprintf(", after printing %.200q", l.text())
		}
	}
	return ""
}

func (s *session) Inspect(_ context.Context, nodes []geometry.NodeID, _ []string) ([]contract.Detail, error) {
	details := make([]contract.Detail, len(nodes))
	for i, id := range nodes {
		details[i] = s.details[id]
	}
	return details, nil
}

func (*session) Close(context.Context) error { return nil }

package verify

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// claim tries one capability. It is given the first cell, just measured.
type claim func(ctx context.Context, s *subject, m *contract.Measurement) error

func unchecked(lack string) error { return fmt.Errorf("%w: the sample has no %s", ErrUnchecked, lack) }

func needsPage(context.Context, *subject, *contract.Measurement) error {
	return fmt.Errorf("%w: only a web page can prove it", ErrUnchecked)
}

// shownBySample is a claim that opening and measuring the sample has proved.
func shownBySample(context.Context, *subject, *contract.Measurement) error { return nil }

// claims can be checked on any sample, since they need no expected values.
var claims = map[contract.Capability]claim{
	contract.OwnScreens: shownBySample, contract.OwnTargets: shownBySample,
	contract.ViewportMeta: needsPage, contract.Declarations: needsPage, contract.Logins: needsPage, contract.Databases: needsPage, contract.Readiness: needsPage,
	contract.URLBarState: chromeClaim(matrix.URLBar), contract.SystemInsetStates: chromeClaim(matrix.SystemInsets), contract.KeyboardState: chromeClaim(matrix.Keyboard),
	contract.UnclippedBounds: func(_ context.Context, s *subject, m *contract.Measurement) error {
		if s.info.Can(contract.ClippedBounds) {
			return errors.New("it claims clipped-bounds too")
		}
		return expectNode(m, "box that crosses the screen's edge", func(n geometry.Node) bool { return !n.Box.Within(m.Tree.Page, 0) })
	},
	contract.ClippedBounds: func(_ context.Context, _ *subject, m *contract.Measurement) error {
		layout := geometry.Resolve(m.Tree, m.Tree.Page, nil)
		for id, node := range m.Tree.Nodes {
			if !node.Box.Within(m.Tree.Page, geometry.Rounding) && layout.Window(geometry.NodeID(id)).Scroller == geometry.Screen {
				return fmt.Errorf("node %d lies at %v, past the screen", id, node.Box)
			}
		}
		return nil
	},
	contract.ScrollRanges: func(_ context.Context, _ *subject, m *contract.Measurement) error {
		if _, found := firstScroller(m.Tree); !found {
			return unchecked("scroller with a range, or flagged as open-ended")
		}
		return nil
	},
	contract.Decoratives: func(_ context.Context, _ *subject, m *contract.Measurement) error {
		return expectNode(m, "decorative", func(n geometry.Node) bool { return n.Is(geometry.Decorative) })
	},
	contract.Commands: func(_ context.Context, s *subject, _ *contract.Measurement) error {
		if len(s.target.Command) == 0 {
			return unchecked("command")
		}
		return nil
	},
	contract.TextScale: func(ctx context.Context, s *subject, m *contract.Measurement) error {
		cell := s.firstCell()
		cell.TextScale = matrix.LargeText
		large, err := s.session.Measure(ctx, cell)
		if err == nil && sameLayout(m.Tree, large.Tree) == nil {
			err = errors.New("larger text changed nothing")
		}
		return err
	},
	contract.StepsTaken: func(ctx context.Context, s *subject, _ *contract.Measurement) error {
		target := s.target
		target.Steps = []contract.Step{{Action: contract.Press, Value: "NoSuchKey", Label: "a step"}}
		if s.withSession(ctx, target, func(contract.Session, *geometry.Tree) error { return nil }) == nil {
			return errors.New("a step that cannot be taken gave no error")
		}
		return ctx.Err()
	},
	contract.Inspection: func(ctx context.Context, s *subject, m *contract.Measurement) error {
		id := firstContent(m.Tree)
		details, err := s.session.(contract.Inspector).Inspect(ctx, []geometry.NodeID{id}, nil)
		if err == nil && details[0].Selector == "" {
			err = fmt.Errorf("node %d has no selector", id)
		}
		return err
	},
	contract.RealInput: func(ctx context.Context, s *subject, m *contract.Measurement) error {
		way, _ := firstScroller(m.Tree)
		answer, err := s.session.(contract.ScrollProber).TryScroll(ctx, way.Node, way.Towards)
		if err == nil && answer != contract.Moved {
			err = unchecked("scroller that input moves")
		}
		return err
	},
	contract.HitTesting: func(ctx context.Context, s *subject, m *contract.Measurement) error {
		id := firstContent(m.Tree)
		box := m.Tree.Nodes[id].Box
		view, err := s.session.(contract.Looker).Look(ctx, id, geometry.Point{box[geometry.X].Lo, box[geometry.Y].Lo}, nil)
		if err == nil && !near(view.Box, box) {
			err = fmt.Errorf("node %d, asked to stay at %v, moved to %v", id, box, view.Box)
		}
		return err
	},
	contract.Experiments: func(ctx context.Context, s *subject, m *contract.Measurement) error {
		_, err := s.session.(contract.Experimenter).HitTest(ctx, []geometry.Point{{m.Tree.Page.Width() / 2, m.Tree.Page.Height() / 2}})
		return err
	},
	contract.Sampling: func(ctx context.Context, s *subject, m *contract.Measurement) error {
		if len(m.Animations) == 0 {
			return unchecked("animation")
		}
		_, err := s.session.(contract.Sampler).Sample(ctx, []contract.Take{{Animations: []int{0}, Times: []float64{0}, Nodes: []geometry.NodeID{m.Animations[0].Node}}})
		return err
	},
	contract.Screenshots: func(ctx context.Context, s *subject, m *contract.Measurement) error {
		photo, err := s.session.(contract.Photographer).Screenshot(ctx, contract.Shot{Nodes: []geometry.NodeID{firstContent(m.Tree)}})
		if err == nil {
			_, err = png.Decode(bytes.NewReader(photo.PNG))
		}
		if err == nil && photo.Area.Width() < m.Tree.Page.Width()-geometry.Rounding {
			err = fmt.Errorf("its picture shows %v, which is narrower than the page", photo.Area)
		}
		return err
	},
	contract.Surveys: func(ctx context.Context, s *subject, _ *contract.Measurement) error {
		_, err := s.session.(contract.Surveyor).Survey(ctx)
		return err
	},
}

func expectNode(m *contract.Measurement, what string, is func(geometry.Node) bool) error {
	if !slices.ContainsFunc(m.Tree.Nodes, is) {
		return unchecked(what)
	}
	return nil
}

func firstContent(tree *geometry.Tree) geometry.NodeID {
	return geometry.NodeID(max(0, slices.IndexFunc(tree.Nodes, func(n geometry.Node) bool {
		return n.Is(geometry.Text|geometry.Control|geometry.Image) && !n.Is(geometry.Hidden)
	})))
}

func firstScroller(tree *geometry.Tree) (way geometry.Way, found bool) {
	for _, clip := range tree.Clips {
		for _, edge := range []geometry.Edge{geometry.Bottom, geometry.Right} {
			if clip.Room(edge) > geometry.Rounding || tree.Nodes[clip.Node].Is(geometry.OpenEnded) {
				return geometry.Way{Node: clip.Node, Towards: edge}, true
			}
		}
	}
	return geometry.Way{Towards: geometry.Bottom}, false
}

// underChrome measures the first cell with a kind of chrome, which must either lie over the surface or shrink it.
func (s *subject) underChrome(ctx context.Context, kind matrix.ChromeKind, bare *contract.Measurement) (*contract.Measurement, matrix.Chrome, error) {
	cell := s.firstCell()
	at := slices.IndexFunc(s.screens[0].Chrome, func(chrome matrix.Chrome) bool { return chrome.Kind == kind && chrome.Insets != geometry.Insets{} })
	if at < 0 {
		return nil, cell.Chrome, unchecked("URL bar, system bars or keyboard of this kind")
	}
	cell.Chrome = s.screens[0].Chrome[at]
	m, err := s.session.Measure(ctx, cell)
	if err != nil {
		return nil, cell.Chrome, err
	}
	left, want := m.Tree.Page.Inset(m.Overlay), bare.Tree.Page.Inset(cell.Chrome.Insets)
	if !near(geometry.XYWH(0, 0, left.Width(), left.Height()), geometry.XYWH(0, 0, want.Width(), want.Height())) {
		err = fmt.Errorf("the state %s leaves %g×%g clear, not %g×%g", cell.Chrome.ID, left.Width(), left.Height(), want.Width(), want.Height())
	}
	return m, cell.Chrome, err
}

func chromeClaim(kind matrix.ChromeKind) claim {
	return func(ctx context.Context, s *subject, bare *contract.Measurement) error {
		_, _, err := s.underChrome(ctx, kind, bare)
		return err
	}
}

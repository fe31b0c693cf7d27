package recording

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Session answers from the file. Any number may be in use at once.
func (r *Recording) Session() contract.Session { return &replay{recording: r} }

type replay struct {
	recording *Recording
	current   *recordedCell
	tree      *geometry.Tree
}

func unanswered(format string, args ...any) error {
	return fmt.Errorf("%w for %s: record the target again with the options that you audit it with", ErrUnanswered, fmt.Sprintf(format, args...))
}

func (s *replay) Measure(ctx context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s.current = nil
	recorded := s.recording.cells[cell.ID()]
	if recorded == nil || recorded.cell != cell {
		return nil, unanswered("this layout")
	}
	return s.show(recorded)
}

func (s *replay) show(recorded *recordedCell) (*contract.Measurement, error) {
	measurement, err := recorded.measurement(s.recording.Info)
	if err != nil {
		return nil, err
	}
	s.current, s.tree = recorded, measurement.Tree
	return measurement, nil
}

func (s *replay) Close(context.Context) error { return nil }

func (s *replay) check(nodes ...geometry.NodeID) error {
	if s.current == nil || slices.ContainsFunc(nodes, func(id geometry.NodeID) bool { return !s.current.has(id) }) {
		return errors.New("the recording was asked about a node that its last tree does not have")
	}
	return nil
}

func (s *replay) Inspect(_ context.Context, nodes []geometry.NodeID, properties []string) ([]contract.Detail, error) {
	if err := s.check(nodes...); err != nil {
		return nil, err
	}
	details := make([]contract.Detail, len(nodes))
	for i, id := range nodes {
		n := s.current.nodes[id]
		details[i] = s.describe(id)
		// An image with no label would be taken for a decoration, and ignored.
		if n.Name == "" && n.Text == "" && s.tree.Nodes[id].Is(geometry.Image) {
			return nil, unanswered("the label of an image")
		}
		for _, property := range properties {
			d, asked := n.Style.lookUp(property)
			if !asked && isJudged(s.tree.Nodes[id], properties) {
				return nil, unanswered("the %s that %s declares", property, details[i].Selector)
			}
			if d != nil {
				details[i].Declarations = append(details[i].Declarations, contract.Declaration{
					Property: property, Name: d.Name, Value: d.Value, Variables: d.Variables, URL: d.URL, Line: d.Line, Column: d.Column, AllowedBy: d.AllowedBy,
				})
			}
		}
	}
	return details, nil
}

// isJudged distinguishes a declaration that decides a result from a search for a finding's source, which is optional. The
// renderer sets these flags on the nodes that a rule must ask about.
func isJudged(node geometry.Node, properties []string) bool {
	return len(properties) == 1 && node.Is(geometry.ViewportHeight|geometry.BoundedWidth)
}

func (s *style) lookUp(property string) (d *declaration, asked bool) {
	if s != nil {
		d, asked = s.Declared[property]
	}
	return d, asked
}

func (s *replay) describe(id geometry.NodeID) contract.Detail {
	n := s.current.nodes[id]
	namer := id
	if measured := s.tree.Nodes[id]; n.Name == "" && measured.Is(geometry.Text) && id != geometry.Root {
		namer = measured.Parent
	}
	named := s.current.nodes[namer]
	detail := contract.Detail{Selector: named.Name, ID: named.ID, Kind: named.Kind, Text: n.Text, Rigid: n.Rigid, Within: n.Within}
	if detail.Selector == "" {
		detail.Selector = fmt.Sprintf("node %d", id)
	}
	if n.Style != nil {
		detail.FontSize, detail.RootFontSize = n.Style.FontSize, n.Style.RootFontSize
	}
	return detail
}

func (s *replay) TryScroll(_ context.Context, id geometry.NodeID, towards geometry.Edge) (contract.ScrollResult, error) {
	if err := s.check(id); err != nil {
		return contract.Untried, err
	}
	if result, tried := s.current.nodes[id].Tried[towards.String()]; tried {
		return contract.ScrollResult(slices.Index(resultNames, result)), nil
	}
	// The rules list an untried scroller as undecided, but would blame an untried box that a script may scroll.
	if clip, _ := s.tree.ClipOf(id); clip.Overflow[towards.Axis] == geometry.Crops {
		return contract.Untried, unanswered("whether input moves the content of %s", s.describe(id).Selector)
	}
	return contract.Untried, nil
}

func (s *replay) Look(_ context.Context, id geometry.NodeID, at geometry.Point, bars []geometry.NodeID) (contract.View, error) {
	if err := s.check(id); err != nil {
		return contract.View{}, err
	}
	for _, l := range s.current.Looks {
		if l.Node == id && slices.Equal(l.At, at[:]) && slices.Equal(l.Bars, bars) {
			return new(reader).view(l), nil
		}
	}
	return contract.View{}, unanswered("what lies over %s", s.describe(id).Selector)
}

func (s *replay) Sample(_ context.Context, samples []contract.Take) ([][]contract.Pose, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	answers := make([][]contract.Pose, len(samples))
	for i, asked := range samples {
		at := slices.IndexFunc(s.current.Takes, func(t sample) bool {
			return slices.Equal(t.Animations, asked.Animations) && slices.Equal(t.Nodes, asked.Nodes) &&
				slices.EqualFunc(t.Poses, asked.Times, func(p frame, time float64) bool { return p.Time == time })
		})
		if at < 0 {
			return nil, unanswered("the positions of its animated elements")
		}
		answers[i] = new(reader).frames(s.current.Takes[at])
	}
	return answers, nil
}

package recording

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Recorder gathers what any number of sessions learn about one target.
type Recorder struct {
	target string
	info   contract.Info

	mutex    sync.Mutex
	cells    map[matrix.CellID]*cellData
	compared map[matrix.Cell]*cellData
}

// cellData is one measurement and the probe answers about it. Only the session that measured it writes to it.
type cellData struct {
	cell     matrix.Cell
	compared bool
	*contract.Measurement
	// details is indexed by node, and is nil where nothing is known.
	details []*contract.Detail
	styles  map[geometry.NodeID]*style
	tried   map[geometry.Way]contract.ScrollResult
	looks   []look
	samples []sample
	answers []answer
	experiments
}

// New starts the recording of a target, as the user named it.
func New(target string, info contract.Info) *Recorder {
	return &Recorder{target: target, info: info, cells: map[matrix.CellID]*cellData{}, compared: map[matrix.Cell]*cellData{}}
}

// Wrap returns a session that forwards every call and records the answer. A cell that is measured twice keeps the last.
func (r *Recorder) Wrap(session contract.Session) contract.Session {
	return &recordingSession{Session: session, recorder: r}
}

type recordingSession struct {
	contract.Session
	recorder *Recorder
	current  *cellData
	// plain is the last plain cell. The chrome states of its viewport reuse its node names.
	plain *cellData
}

func (s *recordingSession) measure(ctx context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	s.current = nil
	measurement, err := s.Session.Measure(ctx, cell)
	if err != nil {
		return nil, err
	}
	s.current = &cellData{
		cell: cell, Measurement: measurement, details: make([]*contract.Detail, len(measurement.Tree.Nodes)),
		styles: map[geometry.NodeID]*style{}, tried: map[geometry.Way]contract.ScrollResult{},
	}
	return measurement, nil
}

func (s *recordingSession) Measure(ctx context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	measurement, err := s.measure(ctx, cell)
	if err == nil {
		err = s.nameNodes(ctx)
	}
	if err != nil {
		return nil, err
	}
	if cell.Plain() {
		s.plain = s.current
	}
	s.recorder.mutex.Lock()
	defer s.recorder.mutex.Unlock()
	s.recorder.cells[cell.ID()] = s.current
	return measurement, nil
}

// A name costs a search of the page. Past maxNamed nodes, a tree keeps only the names that a rule asked for.
const (
	maxNamed    = 20_000
	namedAtOnce = 2_000
)

// nameNodes asks about more than this run's rules will, so that other rules can name what they find.
func (s *recordingSession) nameNodes(ctx context.Context) error {
	if !s.recorder.info.Can(contract.Inspection) {
		return nil
	}
	now, reused := s.current, map[uint64]*contract.Detail{}
	if plain := s.plain; plain != nil && now.cell.Chrome.Kind != matrix.NoChrome && plain.cell.Viewport == now.cell.Viewport && plain.cell.State == now.cell.State {
		for id, node := range plain.Tree.Nodes {
			reused[node.Key] = plain.details[id]
		}
		delete(reused, 0)
	}
	var unnamed []geometry.NodeID
	for id, node := range now.Tree.Nodes[:min(len(now.Tree.Nodes), maxNamed)] {
		if now.details[id] = reused[node.Key]; now.details[id] == nil {
			unnamed = append(unnamed, geometry.NodeID(id))
		}
	}
	for nodes := range slices.Chunk(unnamed, namedAtOnce) {
		if _, err := s.Inspect(ctx, nodes, nil); err != nil {
			return err
		}
	}
	return nil
}

// probeOf returns the wrapped session as a Probe, or an error if it is not one or has measured nothing.
func probeOf[Probe any](s *recordingSession) (Probe, error) {
	probe, implemented := s.Session.(Probe)
	if !implemented || s.current == nil {
		return probe, errors.New("the renderer has no tree to ask about, or lacks a capability that it declares")
	}
	return probe, nil
}

func (s *recordingSession) Inspect(ctx context.Context, nodes []geometry.NodeID, properties []string) ([]contract.Detail, error) {
	inspector, err := probeOf[contract.Inspector](s)
	if err != nil {
		return nil, err
	}
	details, err := inspector.Inspect(ctx, nodes, properties)
	if err != nil {
		return nil, err
	}
	for i, detail := range details {
		s.current.details[nodes[i]] = &detail
		if len(properties) > 0 {
			s.current.recordStyle(nodes[i], properties, detail)
		}
	}
	return details, nil
}

func (n *cellData) recordStyle(id geometry.NodeID, properties []string, detail contract.Detail) {
	if n.styles[id] == nil {
		n.styles[id] = &style{detail.FontSize, detail.RootFontSize, map[string]*declaration{}}
	}
	declared := n.styles[id].Declared
	for _, property := range properties {
		declared[property] = nil
	}
	for _, d := range detail.Declarations {
		declared[d.Property] = &declaration{d.Name, d.Value, maps.Clone(d.Variables), d.URL, d.Line, d.Column, d.AllowedBy}
	}
}

func (s *recordingSession) TryScroll(ctx context.Context, node geometry.NodeID, towards geometry.Edge) (contract.ScrollResult, error) {
	prober, err := probeOf[contract.ScrollProber](s)
	if err != nil {
		return contract.Untried, err
	}
	result, err := prober.TryScroll(ctx, node, towards)
	if err == nil {
		s.current.tried[geometry.Way{Node: node, Towards: towards}] = result
	}
	return result, err
}

func (s *recordingSession) Look(ctx context.Context, node geometry.NodeID, at geometry.Point, bars []geometry.NodeID) (contract.View, error) {
	looker, err := probeOf[contract.Looker](s)
	if err != nil {
		return contract.View{}, err
	}
	view, err := looker.Look(ctx, node, at, bars)
	if err == nil {
		s.current.looks = append(s.current.looks, look{node, numbers(at[:]...), slices.Clone(bars), boxOf(view.Box), placedOf(view.Over), placedOf(view.Under)})
	}
	return view, err
}

func (s *recordingSession) Sample(ctx context.Context, samples []contract.Take) ([][]contract.Pose, error) {
	sampler, err := probeOf[contract.Sampler](s)
	if err != nil {
		return nil, err
	}
	answers, err := sampler.Sample(ctx, samples)
	if err != nil {
		return nil, err
	}
	for i, asked := range samples {
		recorded := sample{Animations: slices.Clone(asked.Animations), Nodes: slices.Clone(asked.Nodes)}
		for j, p := range answers[i] {
			recorded.Poses = append(recorded.Poses, frame{asked.Times[j], numbers(p.Extent.Lo, p.Extent.Hi), placedOf(p.Nodes)})
		}
		s.current.samples = append(s.current.samples, recorded)
	}
	return answers, nil
}

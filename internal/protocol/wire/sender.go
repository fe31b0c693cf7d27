package wire

import (
	"errors"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
)

// A piece is sent once it has this many rows or this much text, so that the host unpacks one while the plugin
// packs the next.
const (
	pieceRows = 8192
	pieceText = 1 << 20
)

// Sender is the plugin's end of one session's measurements. The zero value is ready.
type Sender struct {
	serial uint64
	// sent is a copy, so that a renderer that reuses its slice cannot make a change look like none.
	sent    []geometry.Node
	changed []geometry.NodeID
	// columns is refilled for each piece.
	columns pb.Nodes
}

// Send answers a request in pieces. send must be done with a piece when it returns, as gRPC's is.
func (s *Sender) Send(request *pb.MeasureRequest, m *contract.Measurement, send func(*pb.MeasurePiece) error) error {
	if m == nil || m.Tree == nil {
		return errors.New("the renderer returned neither a tree nor an error")
	}
	nodes := m.Tree.Nodes
	difference := request.GetBase() != 0 && request.GetBase() == s.serial && s.findFewChanges(nodes)
	out := pieces{send: send, piece: &pb.MeasurePiece{Summary: encodeSummary(m, difference)}}
	if difference {
		addRows(&out, s.changed, func(positions []geometry.NodeID) { out.piece.Nodes = s.packChanges(nodes, positions) })
	} else {
		addRows(&out, nodes, func(rows []geometry.Node) { out.piece.Nodes = s.packNodes(rows) })
	}
	addRows(&out, m.Tree.Clips, func(rows []geometry.Clip) { out.piece.Clips = packClips(rows) })
	addRows(&out, m.Tree.Stickies, func(rows []geometry.Sticky) { out.piece.Stickies = stickies.pack(rows) })
	addRows(&out, m.Tree.Paddings, func(rows []geometry.Padding) { out.piece.Paddings = paddings.pack(rows) })
	addRows(&out, m.Tree.Shifts, func(rows []geometry.Shift) { out.piece.Shifts = shifts.pack(rows) })
	out.addMarks(m.Tree.Marks)
	out.addFacts(m.Tree.Facts)
	out.flush()
	if out.err == nil {
		s.serial, s.sent = request.GetSerial(), append(s.sent[:0], nodes...)
	}
	return out.err
}

// findFewChanges lists the nodes that differ from those sent last, unless sending all is about as cheap.
func (s *Sender) findFewChanges(nodes []geometry.Node) bool {
	if len(nodes) != len(s.sent) {
		return false
	}
	s.changed = s.changed[:0]
	for i := range nodes {
		if nodes[i] != s.sent[i] {
			if s.changed = append(s.changed, geometry.NodeID(i)); len(s.changed) > len(nodes)*7/8 {
				return false
			}
		}
	}
	return true
}

func (s *Sender) packNodes(rows []geometry.Node) *pb.Nodes {
	s.emptyColumns()
	for i := range rows {
		appendNode(&s.columns, &rows[i])
	}
	return &s.columns
}

func (s *Sender) packChanges(nodes []geometry.Node, positions []geometry.NodeID) *pb.Nodes {
	s.emptyColumns()
	for _, position := range positions {
		appendNode(&s.columns, &nodes[position])
	}
	s.columns.Positions = positions
	return &s.columns
}

func (s *Sender) emptyColumns() {
	c := &s.columns
	*c = pb.Nodes{Boxes: c.Boxes[:0], Parents: c.Parents[:0], Containers: c.Containers[:0], Flags: c.Flags[:0], Keys: c.Keys[:0]}
}

// pieces gathers rows into messages, and keeps the first error.
type pieces struct {
	send       func(*pb.MeasurePiece) error
	piece      *pb.MeasurePiece
	rows, text int
	err        error
}

// addRows packs a table. Every chunk but the last fills a piece, so no piece is given one table twice.
func addRows[Row any](out *pieces, rows []Row, pack func([]Row)) {
	for chunk := range slices.Chunk(rows, pieceRows) {
		if out.err != nil {
			return
		}
		pack(chunk)
		out.added(len(chunk), 0)
	}
}

func (p *pieces) addMarks(marks []geometry.Mark) {
	for _, mark := range marks {
		p.piece.Marks = append(p.piece.Marks, &pb.Mark{Node: mark.Node, Kind: string(mark.Kind), Value: text(mark.Value)})
		p.added(1, len(mark.Value))
	}
}

func (p *pieces) addFacts(facts []geometry.Fact) {
	for _, fact := range facts {
		p.piece.Facts = append(p.piece.Facts, &pb.Fact{Node: fact.Node, Kind: string(fact.Kind), Values: fact.Values})
		p.added(1, 8*len(fact.Values))
	}
}

func (p *pieces) added(rows, text int) {
	p.rows += rows
	p.text += text
	if p.rows >= pieceRows || p.text >= pieceText {
		p.flush()
	}
}

func (p *pieces) flush() {
	if p.err == nil && (p.rows > 0 || p.piece.Summary != nil) {
		p.err = p.send(p.piece)
	}
	p.piece, p.rows, p.text = &pb.MeasurePiece{}, 0, 0
}

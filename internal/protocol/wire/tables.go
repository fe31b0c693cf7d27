package wire

import (
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
)

func appendNode(columns *pb.Nodes, node *geometry.Node) {
	columns.Boxes = appendRect(columns.Boxes, node.Box)
	columns.Parents = append(columns.Parents, node.Parent)
	columns.Containers = append(columns.Containers, node.Container)
	columns.Flags = append(columns.Flags, uint64(node.Flags))
	columns.Keys = append(columns.Keys, node.Key)
}

// countNodes returns the number of rows that nodeAt can safely read.
func countNodes(columns *pb.Nodes, difference bool) (int, error) {
	rows := len(columns.GetParents())
	positionsPerRow := 0
	if difference {
		positionsPerRow = 1
	}
	return rows, checkColumns("nodes", rows,
		column{"boxes", len(columns.GetBoxes()), sides},
		column{"containers", len(columns.GetContainers()), 1},
		column{"flags", len(columns.GetFlags()), 1},
		column{"keys", len(columns.GetKeys()), min(1, len(columns.GetKeys()))},
		column{"positions", len(columns.GetPositions()), positionsPerRow},
	)
}

func nodeAt(columns *pb.Nodes, row int) geometry.Node {
	node := geometry.Node{
		Box:       rectAt(columns.Boxes, row),
		Flags:     geometry.Flags(columns.Flags[row]),
		Parent:    columns.Parents[row],
		Container: columns.Containers[row],
	}
	if len(columns.Keys) > 0 {
		node.Key = columns.Keys[row]
	}
	return node
}

func packClips(clips []geometry.Clip) *pb.Clips {
	columns := &pb.Clips{
		Nodes:     make([]int32, 0, len(clips)),
		Borders:   make([]float64, 0, len(clips)*sides),
		Overflows: make([]pb.Overflow, 0, len(clips)*2),
		Ranges:    make([]float64, 0, len(clips)*sides),
	}
	for _, clip := range clips {
		columns.Nodes = append(columns.Nodes, clip.Node)
		columns.Borders = appendInsets(columns.Borders, clip.Border)
		columns.Overflows = append(columns.Overflows, pb.Overflow(clip.Overflow[geometry.X]), pb.Overflow(clip.Overflow[geometry.Y]))
		columns.Ranges = appendInsets(columns.Ranges, clip.Range)
	}
	return columns
}

func unpackClips(clips *[]geometry.Clip, columns *pb.Clips) error {
	err := grow("clips", clips, len(columns.GetNodes()),
		column{"borders", len(columns.GetBorders()), sides},
		column{"overflows", len(columns.GetOverflows()), 2},
		column{"ranges", len(columns.GetRanges()), sides},
	)
	if err != nil {
		return err
	}
	for row, node := range columns.GetNodes() {
		clip := geometry.Clip{Node: node, Border: insetsAt(columns.Borders, row), Range: insetsAt(columns.Ranges, row)}
		for axis, overflow := range columns.Overflows[row*2:][:2] {
			if overflow < pb.Overflow_OVERFLOW_SPILLS || overflow > pb.Overflow_OVERFLOW_SCROLLS {
				return fmt.Errorf("clip %d has the unknown overflow %d", len(*clips), overflow)
			}
			clip.Overflow[axis] = geometry.Overflow(overflow)
		}
		*clips = append(*clips, clip)
	}
	return nil
}

// lengthsTable describes a side table that travels as pb.Lengths.
type lengthsTable[Row any] struct {
	name   string
	perRow int
	write  func(values []float64, row Row) (geometry.NodeID, []float64)
	read   func(node geometry.NodeID, values []float64) Row
}

var stickies = lengthsTable[geometry.Sticky]{
	name: "stickies", perRow: sides,
	write: func(v []float64, s geometry.Sticky) (int32, []float64) { return s.Node, appendInsets(v, s.Travel) },
	read:  func(n int32, v []float64) geometry.Sticky { return geometry.Sticky{Node: n, Travel: insetsAt(v, 0)} },
}

var paddings = lengthsTable[geometry.Padding]{
	name: "paddings", perRow: sides,
	write: func(v []float64, p geometry.Padding) (int32, []float64) { return p.Node, appendInsets(v, p.Insets) },
	read:  func(n int32, v []float64) geometry.Padding { return geometry.Padding{Node: n, Insets: insetsAt(v, 0)} },
}

var shifts = lengthsTable[geometry.Shift]{
	name: "shifts", perRow: 2,
	write: func(v []float64, s geometry.Shift) (int32, []float64) {
		return s.Node, append(v, s.By[geometry.X], s.By[geometry.Y])
	},
	read: func(n int32, v []float64) geometry.Shift {
		return geometry.Shift{Node: n, By: geometry.Point{v[0], v[1]}}
	},
}

func (t lengthsTable[Row]) pack(rows []Row) *pb.Lengths {
	columns := &pb.Lengths{Nodes: make([]int32, len(rows)), Values: make([]float64, 0, len(rows)*t.perRow)}
	for i, row := range rows {
		columns.Nodes[i], columns.Values = t.write(columns.Values, row)
	}
	return columns
}

func (t lengthsTable[Row]) unpack(rows *[]Row, columns *pb.Lengths) error {
	if err := grow(t.name, rows, len(columns.GetNodes()), column{"values", len(columns.GetValues()), t.perRow}); err != nil {
		return err
	}
	for i, node := range columns.GetNodes() {
		*rows = append(*rows, t.read(node, columns.Values[i*t.perRow:]))
	}
	return nil
}

// maxRows bounds each side table. Only marks can outnumber the nodes.
const maxRows = 2 * geometry.MaxNodes

// grow checks more rows for a side table, and grows it to take them.
func grow[Row any](table string, rows *[]Row, more int, columns ...column) error {
	if len(*rows)+more > maxRows {
		return fmt.Errorf("the tree has more %s than the limit of %d", table, maxRows)
	}
	if err := checkColumns(table, more, columns...); err != nil {
		return err
	}
	*rows = slices.Grow(*rows, more)
	return nil
}

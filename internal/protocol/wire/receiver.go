package wire

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
)

const (
	maxMarkMiB = 64
	maxFactMiB = 64
)

// Receiver puts one measurement together from its pieces, and refuses it at the first that is wrong.
type Receiver struct {
	// Base holds the nodes of the tree that the request named as its base. It is shared, and never changed.
	Base []geometry.Node

	measurement *contract.Measurement
	count       int
	difference  bool
	// patched is one past the last node that a difference has replaced.
	patched              int
	markBytes, factBytes int
}

// Add takes the next piece.
func (r *Receiver) Add(piece *pb.MeasurePiece) error {
	if (r.measurement == nil) != (piece.GetSummary() != nil) {
		return errors.New("the first piece, and no other, must have the summary")
	}
	if r.measurement == nil {
		if err := r.begin(piece.GetSummary()); err != nil {
			return err
		}
	}
	tree := r.measurement.Tree
	return cmp.Or(
		r.addNodes(piece.GetNodes()),
		unpackClips(&tree.Clips, piece.GetClips()),
		stickies.unpack(&tree.Stickies, piece.GetStickies()),
		paddings.unpack(&tree.Paddings, piece.GetPaddings()),
		shifts.unpack(&tree.Shifts, piece.GetShifts()),
		r.addMarks(piece.GetMarks()),
		r.addFacts(piece.GetFacts()),
	)
}

// Finish returns the measurement, valid, once the stream has ended.
func (r *Receiver) Finish() (*contract.Measurement, error) {
	if r.measurement == nil {
		return nil, errors.New("the stream ended before its first piece")
	}
	tree := r.measurement.Tree
	if len(tree.Nodes) != r.count {
		return nil, fmt.Errorf("the stream ended after %d of %d nodes", len(tree.Nodes), r.count)
	}
	if err := tree.Validate(); err != nil {
		return nil, err
	}
	return r.measurement, nil
}

func (r *Receiver) begin(summary *pb.Summary) (err error) {
	if r.measurement, err = decodeSummary(summary); err != nil {
		return err
	}
	r.count, r.difference = int(summary.GetNodeCount()), summary.GetDifference()
	switch {
	case !r.difference:
		r.measurement.Tree.Nodes = make([]geometry.Node, 0, r.count)
	case r.count == len(r.Base):
		r.measurement.Tree.Nodes = r.Base
	default:
		return fmt.Errorf("a difference of %d nodes does not fit its base of %d", r.count, len(r.Base))
	}
	return nil
}

func (r *Receiver) addNodes(columns *pb.Nodes) error {
	rows, err := countNodes(columns, r.difference)
	if err != nil {
		return err
	}
	if r.difference {
		return r.patchNodes(columns)
	}
	tree := r.measurement.Tree
	if len(tree.Nodes)+rows > r.count {
		return fmt.Errorf("the tree has more than the %d nodes announced", r.count)
	}
	for row := range rows {
		tree.Nodes = append(tree.Nodes, nodeAt(columns, row))
	}
	return nil
}

func (r *Receiver) patchNodes(columns *pb.Nodes) error {
	tree := r.measurement.Tree
	for row, position := range columns.GetPositions() {
		if int(position) < r.patched || int(position) >= r.count {
			return fmt.Errorf("the difference names node %d, which does not exist or is out of order", position)
		}
		if r.patched == 0 {
			tree.Nodes = slices.Clone(r.Base)
		}
		tree.Nodes[position] = nodeAt(columns, row)
		r.patched = int(position) + 1
	}
	return nil
}

func (r *Receiver) addMarks(marks []*pb.Mark) error {
	tree := r.measurement.Tree
	if err := grow("marks", &tree.Marks, len(marks)); err != nil {
		return err
	}
	for _, mark := range marks {
		if r.markBytes += len(mark.GetKind()) + len(mark.GetValue()); r.markBytes > maxMarkMiB<<20 {
			return fmt.Errorf("the tree's marks hold more text than the limit of %d MiB", maxMarkMiB)
		}
		tree.Marks = append(tree.Marks, geometry.Mark{Node: mark.GetNode(), Kind: geometry.MarkKind(mark.GetKind()), Value: mark.GetValue()})
	}
	return nil
}

func (r *Receiver) addFacts(facts []*pb.Fact) error {
	tree := r.measurement.Tree
	if err := grow("facts", &tree.Facts, len(facts)); err != nil {
		return err
	}
	for _, fact := range facts {
		if r.factBytes += len(fact.GetKind()) + 8*len(fact.GetValues()); r.factBytes > maxFactMiB<<20 {
			return fmt.Errorf("the tree's facts hold more than the limit of %d MiB", maxFactMiB)
		}
		tree.Facts = append(tree.Facts, geometry.Fact{Node: fact.GetNode(), Kind: geometry.FactKind(fact.GetKind()), Values: fact.GetValues()})
	}
	return nil
}

package wire

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
	"github.com/koder-dev/koder-audit/internal/protocol/wire/wiretest"
)

func send(t *testing.T, sender *Sender, request *pb.MeasureRequest, m *contract.Measurement) (pieces []*pb.MeasurePiece, size int) {
	t.Helper()
	err := sender.Send(request, m, func(piece *pb.MeasurePiece) error {
		pieces, size = append(pieces, proto.CloneOf(piece)), size+proto.Size(piece)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return pieces, size
}

func receive(base []geometry.Node, pieces []*pb.MeasurePiece) (*contract.Measurement, error) {
	receiver := Receiver{Base: base}
	for _, piece := range pieces {
		if err := receiver.Add(piece); err != nil {
			return nil, err
		}
	}
	return receiver.Finish()
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestLargeTreesCrossInSmallPieces(t *testing.T) {
	for _, count := range []int{1, pieceRows - 1, pieceRows, pieceRows + 1, 10*pieceRows + 20} {
		want := wiretest.Measurement(1, count)
		pieces, _ := send(t, &Sender{}, &pb.MeasureRequest{Serial: 1}, want)
		if got, err := receive(nil, pieces); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%d nodes changed on the way; error %v", count, err)
		}
		for _, piece := range pieces {
			if size := proto.Size(piece); size > 2<<20 {
				t.Errorf("%d nodes made a piece of %d bytes", count, size)
			}
		}
	}
}

// The renderer here edits its tree in place, and some answers never reach the host.
func TestDifferencesRebuildEveryTree(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	var sender Sender
	var base uint64
	var held []geometry.Node
	want, differences := wiretest.Measurement(0, 3*pieceRows), 0
	for serial := uint64(1); serial <= 300; serial++ {
		if serial > 4 && random.IntN(6) == 0 {
			want = wiretest.Measurement(serial, 200+random.IntN(2))
		}
		nodes := want.Tree.Nodes
		for range len(nodes) * random.IntN(3) / 2 {
			node := &nodes[random.IntN(len(nodes))]
			switch random.IntN(4) {
			case 0:
				node.Box[random.IntN(2)].Hi += 1e-6
			case 1:
				node.Flags ^= 1 << random.IntN(64)
			case 2:
				node.Key++
			case 3:
				node.Container = geometry.Screen
			}
		}
		pieces, size := send(t, &sender, &pb.MeasureRequest{Serial: serial, Base: base}, want)
		if random.IntN(8) == 0 {
			continue
		}
		before := slices.Clone(held)
		got, err := receive(held, pieces)
		if err != nil || !reflect.DeepEqual(got, want) || !slices.Equal(held, before) {
			t.Fatalf("tree %d came out wrong, or changed the one before; error %v", serial, err)
		}
		if pieces[0].GetSummary().GetDifference() {
			differences++
			if _, whole := send(t, &Sender{}, &pb.MeasureRequest{Serial: 1}, want); size >= whole {
				t.Errorf("tree %d took %d bytes as a difference, and %d whole", serial, size, whole)
			}
		}
		base, held = serial, got.Tree.Nodes
	}
	if differences < 100 {
		t.Errorf("only %d trees crossed as differences", differences)
	}
}

func TestMalformedPiecesAreRefused(t *testing.T) {
	sound := wiretest.Measurement(1, 20)
	asDifference := func(p *pb.MeasurePiece) {
		p.Summary.Difference = true
		for position := range int32(20) {
			p.Nodes.Positions = append(p.Nodes.Positions, position)
		}
	}
	for want, spoil := range map[string]func(*pb.MeasurePiece){
		"must have the summary":    func(p *pb.MeasurePiece) { p.Summary = nil },
		"the limit is 500000":      func(p *pb.MeasurePiece) { p.Summary.NodeCount = math.MaxUint32 },
		"after 20 of 21 nodes":     func(p *pb.MeasurePiece) { p.Summary.NodeCount++ },
		"more than the 19 nodes":   func(p *pb.MeasurePiece) { p.Summary.NodeCount, p.Summary.Animations = 19, nil },
		"page area":                func(p *pb.MeasurePiece) { p.Summary.Page = nil },
		"overlay's top inset":      func(p *pb.MeasurePiece) { p.Summary.Overlay.Top = math.NaN() },
		"animation 0 names node":   func(p *pb.MeasurePiece) { p.Summary.Animations[0].Node = 20 },
		"animation 0 has duration": func(p *pb.MeasurePiece) { p.Summary.Animations[0].Duration = 0 },
		"animation 0 has delay":    func(p *pb.MeasurePiece) { p.Summary.Animations[0].Delay = math.Inf(1) },
		"a keyframe at 2":          func(p *pb.MeasurePiece) { p.Summary.Animations[0].Keyframes[0] = 2 },
		"nodes.boxes":              func(p *pb.MeasurePiece) { p.Nodes.Boxes = p.Nodes.Boxes[1:] },
		"nodes.containers":         func(p *pb.MeasurePiece) { p.Nodes.Containers = nil },
		"nodes.flags":              func(p *pb.MeasurePiece) { p.Nodes.Flags = nil },
		"nodes.keys":               func(p *pb.MeasurePiece) { p.Nodes.Keys = p.Nodes.Keys[1:] },
		"nodes.positions":          func(p *pb.MeasurePiece) { p.Summary.Difference = true },
		"clips.ranges":             func(p *pb.MeasurePiece) { p.Clips.Ranges = nil },
		"unknown overflow 256":     func(p *pb.MeasurePiece) { p.Clips.Overflows[0] = 256 },
		"shifts.values":            func(p *pb.MeasurePiece) { p.Shifts.Values = nil },
		"sticky 0 holds":           func(p *pb.MeasurePiece) { p.Stickies.Values[0] = -1 },
		"mark 0 names node -4":     func(p *pb.MeasurePiece) { p.Marks[0].Node = -4 },
		"more paddings than":       func(p *pb.MeasurePiece) { p.Paddings.Nodes = make([]int32, maxRows+1) },
		"does not fit its base":    func(p *pb.MeasurePiece) { asDifference(p); p.Summary.NodeCount++ },
		"difference names node 20": func(p *pb.MeasurePiece) { asDifference(p); p.Nodes.Positions[19] = 20 },
		"difference names node -1": func(p *pb.MeasurePiece) { asDifference(p); p.Nodes.Positions[0] = -1 },
		"makes a cycle":            func(p *pb.MeasurePiece) { asDifference(p); p.Nodes.Parents[3] = 3 },
	} {
		pieces, _ := send(t, &Sender{}, &pb.MeasureRequest{Serial: 1}, sound)
		spoil(pieces[0])
		_, err := receive(sound.Tree.Nodes, pieces)
		wantError(t, err, want)
	}
	_, err := receive(nil, nil)
	wantError(t, err, "before its first piece")
}

func TestOversizedTreeIsRefusedByItsSummaryAlone(t *testing.T) {
	var receiver Receiver
	wantError(t, receiver.Add(&pb.MeasurePiece{Summary: &pb.Summary{NodeCount: geometry.MaxNodes + 1}}), "500001 nodes")
}

func TestBrokenTextIsMended(t *testing.T) {
	m := wiretest.Measurement(1, 2)
	m.Tree.Marks[0].Value, m.Fit.Meta, m.Notices[0].Subject = "a\xff", "\xff", "\xff"
	pieces, _ := send(t, &Sender{}, &pb.MeasureRequest{Serial: 1}, m)
	if _, err := proto.Marshal(pieces[0]); err != nil || pieces[0].Marks[0].Value != "a\uFFFD" {
		t.Errorf("the mark became %q; error %v", pieces[0].Marks[0].Value, err)
	}
}

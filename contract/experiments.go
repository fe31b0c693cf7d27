package contract

import (
	"context"

	"github.com/koder-dev/koder-audit/geometry"
)

// Experimenter sends real input to the live surface, so that an error is not based on geometry alone.
type Experimenter interface {
	// HitTest returns, for each point of the viewport, the nodes that take input there, topmost first.
	HitTest(ctx context.Context, points []geometry.Point) ([][]geometry.NodeID, error)
	// TryReach tries to bring a hidden node into view, and watches that node.
	TryReach(ctx context.Context, attempt Reach) (Progress, error)
	// TryDismiss tries the inputs in turn, until the node no longer takes input where it did.
	TryDismiss(ctx context.Context, node geometry.NodeID, inputs []Input) (Dismissal, error)
	// Reset forgets the answers given so far, and has the next Measure open the target afresh if it can.
	Reset(ctx context.Context) error
}

// Input is something that a person does.
type Input string

// The inputs. ClickInput lands on the node itself, away from its controls. WaitInput only lets time pass.
const (
	WheelInput     Input = "wheel"
	SwipeInput     Input = "swipe"
	MouseDragInput Input = "mouse-drag"
	EscapeInput    Input = "escape"
	ClickInput     Input = "click"
	WaitInput      Input = "wait"
)

// Reach asks for a node to be brought in from beyond an edge.
type Reach struct {
	Node geometry.NodeID
	// Clipper is the node whose edge hides it, or geometry.Screen.
	Clipper geometry.NodeID
	// Stuck is a scroller that input did not seem to move, or geometry.Screen. The other scrollers that carry the node
	// are first taken as far as they go.
	Stuck   geometry.NodeID
	Towards geometry.Edge
	// Distance is how far the node would then still have to move.
	Distance float64
}

// Progress is the answer to a Reach.
type Progress struct {
	// Tried is set when the renderer could try all that a person would on this kind of device.
	Tried bool
	// Moved is how far input brought the node, once snapping and smooth scrolling had ended.
	Moved float64
	// Stalled is set when more input brought it no further.
	Stalled bool
	// Unprompted is set when the node moved along that axis by itself, with no input.
	Unprompted bool
	// Pulled is how far a pull from the top brought it before the pointer was lifted.
	Pulled float64
}

// Dismissal is the answer to TryDismiss.
type Dismissal struct {
	Tried bool
	// By is the input after which the node had gone. It is empty if the node stayed.
	By Input
}

// Package wire converts between the contract's Go types and the protocol's messages. Encoders take what they are
// given; decoders of what a plugin sends trust nothing.
package wire

import (
	"fmt"
	"math"
	"strings"

	"github.com/koder-dev/koder-audit/geometry"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
)

// sides is the number of values in a packed rectangle or insets: left, top, right, bottom.
const sides = 4

func appendRect(packed []float64, r geometry.Rect) []float64 {
	x, y := r[geometry.X], r[geometry.Y]
	return append(packed, x.Lo, y.Lo, x.Hi, y.Hi)
}

func rectAt(packed []float64, row int) geometry.Rect {
	v := packed[row*sides:][:sides]
	return geometry.Rect{{Lo: v[0], Hi: v[2]}, {Lo: v[1], Hi: v[3]}}
}

func appendInsets(packed []float64, in geometry.Insets) []float64 {
	return appendRect(packed, insetsAsRect(in))
}

func insetsAt(packed []float64, row int) geometry.Insets { return rectAsInsets(rectAt(packed, row)) }

func insetsAsRect(in geometry.Insets) geometry.Rect {
	return geometry.Rect{
		{Lo: in.At(geometry.Left), Hi: in.At(geometry.Right)},
		{Lo: in.At(geometry.Top), Hi: in.At(geometry.Bottom)},
	}
}

func rectAsInsets(r geometry.Rect) geometry.Insets {
	x, y := r[geometry.X], r[geometry.Y]
	return geometry.NewInsets(y.Lo, x.Hi, y.Hi, x.Lo)
}

// EncodeRect names a rectangle's four edges.
func EncodeRect(r geometry.Rect) *pb.Sides {
	v := appendRect(make([]float64, 0, sides), r)
	return &pb.Sides{Left: v[0], Top: v[1], Right: v[2], Bottom: v[3]}
}

// DecodeRect reads a missing message as the zero rectangle.
func DecodeRect(s *pb.Sides) geometry.Rect {
	return rectAt([]float64{s.GetLeft(), s.GetTop(), s.GetRight(), s.GetBottom()}, 0)
}

func encodeInsets(in geometry.Insets) *pb.Sides { return EncodeRect(insetsAsRect(in)) }

func decodeInsets(s *pb.Sides) geometry.Insets { return rectAsInsets(DecodeRect(s)) }

// text repairs invalid UTF-8, for which protobuf would refuse the whole message. Pages are full of it.
func text(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }

func texts(values map[string]string) map[string]string {
	valid := make(map[string]string, len(values))
	for name, value := range values {
		valid[text(name)] = text(value)
	}
	return valid
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

func isLength(v float64) bool { return finite(v) && v >= 0 }

// each converts a slice, and keeps an empty one nil.
func each[From, To any](items []From, change func(From) To) []To {
	if len(items) == 0 {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = change(item)
	}
	return converted
}

func convert[To, From int | int32](numbers []From) []To {
	return each(numbers, func(number From) To { return To(number) })
}

// column is one packed array of a table.
type column struct {
	name           string
	length, perRow int
}

func checkColumns(table string, rows int, columns ...column) error {
	for _, c := range columns {
		if c.length != rows*c.perRow {
			return fmt.Errorf("%s.%s holds %d values, and %d rows need %d", table, c.name, c.length, rows, rows*c.perRow)
		}
	}
	return nil
}

package recording

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// These names are indexed by the bit of a flag, by geometry.Overflow and by contract.ScrollResult.
var (
	flagNames     = geometry.FlagNames()
	overflowNames = []string{"spills", "crops", "scrolls"}
	resultNames   = []string{"untried", "moved", "stuck"}
	edgeNames     = []string{"top", "right", "bottom", "left"}
)

func nameFlags(flags geometry.Flags) string {
	var names []string
	for bit, name := range flagNames {
		if flags&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " ")
}

// numbers turns -0 into 0, so that equal values are equal text.
func numbers(values ...float64) []float64 {
	for i := range values {
		if values[i] == 0 {
			values[i] = 0
		}
	}
	return values
}

func boxOf(r geometry.Rect) box {
	return numbers(r[geometry.X].Lo, r[geometry.Y].Lo, r[geometry.X].Hi, r[geometry.Y].Hi)
}

func sidesOf(in geometry.Insets) insets {
	return numbers(in.At(geometry.Top), in.At(geometry.Right), in.At(geometry.Bottom), in.At(geometry.Left))
}

// insetsOf is nil where there are none.
func insetsOf(in geometry.Insets) insets {
	if in == (geometry.Insets{}) {
		return nil
	}
	return sidesOf(in)
}

func placedOf(nodes []contract.Placed) (written []placed) {
	for _, each := range nodes {
		written = append(written, placed{each.Node, boxOf(each.Box), each.Hidden})
	}
	return written
}

// reader converts stored values to the engine's. It keeps the first error, and returns harmless values after it.
type reader struct{ err error }

func (r *reader) require(ok bool, format string, args ...any) {
	if !ok && r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

// maxCoordinate is beyond any real surface, and keeps sums of lengths finite.
const maxCoordinate = 1e40

func (r *reader) numbers(field string, values []float64, count int) []float64 {
	if len(values) == count && slices.Max(values) <= maxCoordinate && slices.Min(values) >= -maxCoordinate {
		return values
	}
	r.require(false, "%q must be %d numbers of a usable size", field, count)
	return make([]float64, count)
}

func (r *reader) rect(field string, written box) geometry.Rect {
	v := r.numbers(field, written, 4)
	return geometry.Rect{{Lo: v[0], Hi: v[2]}, {Lo: v[1], Hi: v[3]}}
}

func (r *reader) insets(field string, written insets) geometry.Insets {
	if written == nil {
		return geometry.Insets{}
	}
	v := r.numbers(field, written, 4)
	return geometry.NewInsets(v[0], v[1], v[2], v[3])
}

func (r *reader) distances(field string, written insets) geometry.Insets {
	r.require(len(written) == 0 || slices.Min(written) >= 0, "%q has a negative distance", field)
	return r.insets(field, written)
}

func (r *reader) choice(what, name string, names []string) int {
	at := slices.Index(names, name)
	if at < 0 {
		r.require(false, "%q is not a known %s (use one of: %s)", name, what, strings.Join(names, ", "))
	}
	return max(at, 0)
}

func (r *reader) overflow(name string) geometry.Overflow {
	return geometry.Overflow(r.choice("kind of clip", cmp.Or(name, overflowNames[geometry.Spills]), overflowNames))
}

func (r *reader) flags(names string) (flags geometry.Flags) {
	for name := range strings.FieldsSeq(names) {
		flags |= 1 << r.choice("flag", name, flagNames)
	}
	return flags
}

func (r *reader) placed(nodes []placed) (read []contract.Placed) {
	for _, each := range nodes {
		read = append(read, contract.Placed{Node: each.Node, Box: r.rect("box", each.Box), Hidden: each.Hidden})
	}
	return read
}

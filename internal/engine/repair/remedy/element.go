package remedy

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// Properties are those that the remedies read. The last few only help to find a rule that styles an element.
var Properties = strings.Fields(`width min-width max-width height min-height max-height box-sizing display position float
	top right bottom left margin-top margin-right margin-bottom margin-left padding-top padding-right padding-bottom padding-left
	padding-inline-start padding-block-start column-gap flex-shrink flex-basis flex-wrap flex-direction align-items align-content justify-content
	grid-template-columns grid-template-rows grid-auto-rows aspect-ratio table-layout overflow-x overflow-y text-wrap-mode overflow-wrap line-height font-size text-indent letter-spacing
	z-index transform translate scale zoom filter backdrop-filter will-change contain animation-name touch-action pointer-events
	color background-color font-family border-top-width`)

// Element is one of the elements around a finding.
type Element struct {
	geometry.Node
	contract.Style
	ID geometry.NodeID
	// distance counts the steps from the finding's own elements.
	distance int
	// parent has no style if it is not among the neighbours.
	parent *Element
}

// declares is false for a value that leaves the box as the browser would have it.
func (e *Element) declares(property string) bool {
	declared, found := e.Declared[property]
	return found && !slices.Contains([]string{"0", "0px", "auto", "none", "normal", "initial", "unset", "inherit", "revert", "static", "visible"}, declared.Resolved)
}

// negativeFirst is how a browser writes a difference such as calc(100vh - 12px).
var negativeFirst = regexp.MustCompile(`calc\(-([\d.]+[a-z]+) \+ ([\d.]+[a-z%]+)\)`)

func (e *Element) value(property string) string {
	return negativeFirst.ReplaceAllString(e.Declared[property].Value, "calc($2 - $1)")
}

var fixedLength = regexp.MustCompile(`\d(?:px|r?em|ch|ex|pt|cm|mm|in|r?lh)\b`)

// declaresLength is true for a length that does not follow the room that there is.
func (e *Element) declaresLength(property string) bool {
	return e.declares(property) && fixedLength.MatchString(e.Declared[property].Resolved)
}

func (e *Element) has(property string, values ...string) bool {
	return slices.Contains(values, e.Computed[property])
}

// px is a computed length, or 0.
func (e *Element) px(property string) float64 {
	length, _ := strconv.ParseFloat(strings.TrimSuffix(e.Computed[property], "px"), 64)
	return length
}

func (e *Element) isAnchoredAt(side string) bool {
	declared, found := e.Declared[side]
	return found && declared.Resolved != "auto"
}

func (e *Element) isFlexRow() bool {
	return e.has("display", "flex", "inline-flex") && e.has("flex-direction", "row", "row-reverse")
}

func (e *Element) isGrid() bool { return e.has("display", "grid", "inline-grid") }

func (e *Element) isItem() bool {
	return (e.parent.has("display", "flex", "inline-flex") || e.parent.isGrid()) && !e.Is(geometry.OutOfFlow)
}

func (e *Element) crops(axis geometry.Axis) bool { return e.has(overflow[axis], "hidden", "clip") }

func (e *Element) scrolls(axis geometry.Axis) bool { return e.has(overflow[axis], "auto", "scroll") }

var overflow = [2]string{"overflow-x", "overflow-y"}

func px(length float64) string { return fmt.Sprintf("%gpx", math.Ceil(length)+0) }

// plus writes a sum. The first term may be zero.
func plus(length, term string) string {
	if slices.Contains([]string{"", "0", "0px", "auto"}, length) {
		return term
	}
	if strings.Contains(length, term) {
		return length
	}
	return "calc(" + length + " + " + term + ")"
}

// lengthOf is a property as its author wrote it, or else as it is computed.
func (e *Element) lengthOf(property string) string {
	if e.declares(property) {
		return e.value(property)
	}
	return e.Computed[property]
}

func opposite(edge geometry.Edge) geometry.Edge {
	return geometry.Edge{Axis: edge.Axis, End: 1 - edge.End}
}

// Package recording keeps the measured trees and probe answers of one target in a file, and answers from that file
// in a renderer's place. docs/reference/recordings.md describes the format.
package recording

import (
	"errors"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Suffix ends the name of every recording.
const Suffix = ".trees.json"

// Version 2 added the answers of experiments, the flags and marks that they go with, facts, variants and compared cells.
const version = 2

// Limits on one file. The nodes of all its cells count together.
const (
	maxFileMiB = 256
	maxCells   = 10_000
	maxNodes   = 10_000_000
)

// ErrUnanswered marks a probe that was not made when the recording was written, and whose answer cannot be guessed.
var ErrUnanswered = errors.New("the recording has no answer")

type file struct {
	heading
	Cells []cellRecord `json:"cells"`
}

type heading struct {
	Version int    `json:"version"`
	Target  string `json:"target"`
	// TargetBytes is the exact name, if that is not UTF-8.
	TargetBytes []byte `json:"targetBytes,omitempty"`
	Renderer    struct {
		Name         string                `json:"name"`
		Version      string                `json:"version,omitempty"`
		Capabilities []contract.Capability `json:"capabilities"`
	} `json:"renderer"`
	Scope
}

// Scope is what the recorded run asked about.
type Scope struct {
	// Categories is matrix.Categories when empty.
	Categories []matrix.Category    `json:"categories,omitempty"`
	Variants   []matrix.VariantName `json:"variants,omitempty"`
	// Selectors are those that the nodes' "within" answers for.
	Selectors []string `json:"selectors,omitempty"`
}

type cellRecord struct {
	cellHeading
	Notices    []notice    `json:"notices"`
	Animations []animation `json:"animations"`
	Nodes      []entry     `json:"nodes"`
	Looks      []look      `json:"looks"`
	Takes      []sample    `json:"takes"`
	Answers    []answer    `json:"answers"`
	experiments
}

type cellHeading struct {
	Viewport viewport `json:"viewport"`
	Chrome   *chrome  `json:"chrome,omitempty"`
	State    string   `json:"state,omitempty"`
	matrix.Variant
	// Compared is set on a cell that others were only compared with.
	Compared bool   `json:"compared,omitempty"`
	Page     box    `json:"page,omitempty"`
	Overlay  insets `json:"overlay,omitempty"`
	Pannable bool   `json:"pannable,omitempty"`
	Fit      fit    `json:"fit,omitzero"`
	Scripted bool   `json:"scripted,omitempty"`
}

// A box is left, top, right, bottom. Insets are in CSS order: top, right, bottom, left.
type (
	box    []float64
	insets []float64
)

type viewport struct {
	ID     string        `json:"id"`
	Width  int           `json:"width"`
	Height int           `json:"height"`
	Device matrix.Device `json:"device"`
}

type chrome struct {
	ID     string            `json:"id"`
	Kind   matrix.ChromeKind `json:"kind"`
	Insets insets            `json:"insets,omitempty"`
}

type fit struct {
	Meta         string `json:"meta,omitempty"`
	Adapts       bool   `json:"adapts,omitempty"`
	Cover        bool   `json:"cover,omitempty"`
	UsesSafeArea bool   `json:"usesSafeArea,omitempty"`
}

type notice struct {
	Kind    contract.NoticeKind `json:"kind"`
	Subject string              `json:"subject,omitempty"`
	Detail  string              `json:"detail,omitempty"`
}

type animation struct {
	Node       geometry.NodeID `json:"node"`
	Name       string          `json:"name,omitempty"`
	Delay      float64         `json:"delay,omitempty"`
	Duration   float64         `json:"duration"`
	Loops      bool            `json:"loops,omitempty"`
	Reversed   bool            `json:"reversed,omitempty"`
	Alternates bool            `json:"alternates,omitempty"`
	Keyframes  []float64       `json:"keyframes,omitempty"`
}

// entry is one line of a cell's nodes: a node, or a step through the nodes of the cell before.
type entry struct {
	Keep  int     `json:"keep,omitempty"`
	Skip  int     `json:"skip,omitempty"`
	Moved *string `json:"moved,omitempty"`
	node
}

// node is placed by its depth and not by its parent's position, so that a new node leaves the other lines as they are.
type node struct {
	Depth int    `json:"depth,omitempty"`
	Name  string `json:"name,omitempty"`
	Box   box    `json:"box,omitempty"`
	Flags string `json:"flags,omitempty"`
	ID    string `json:"id,omitempty"`
	Text  string `json:"text,omitempty"`
	// Container is the depth of that ancestor, or -1 for the screen. Nil means the parent.
	Container *int                            `json:"container,omitempty"`
	Clip      *clip                           `json:"clip,omitempty"`
	Tried     map[string]string               `json:"tried,omitempty"`
	Sticky    insets                          `json:"sticky,omitempty"`
	Padding   insets                          `json:"padding,omitempty"`
	Shift     []float64                       `json:"shift,omitempty"`
	Marks     map[geometry.MarkKind]string    `json:"marks,omitempty"`
	Facts     map[geometry.FactKind][]float64 `json:"facts,omitempty"`
	Rigid     bool                            `json:"rigid,omitempty"`
	Within    []string                        `json:"within,omitempty"`
	Style     *style                          `json:"style,omitempty"`
	Kind      string                          `json:"kind,omitempty"`
	Key       string                          `json:"key,omitempty"`
}

type clip struct {
	X      string `json:"x,omitempty"`
	Y      string `json:"y,omitempty"`
	Border insets `json:"border,omitempty"`
	Range  insets `json:"range,omitempty"`
}

type style struct {
	FontSize     float64 `json:"fontSize"`
	RootFontSize float64 `json:"rootFontSize"`
	// Declared has each property that was asked for. It is nil where the author has not set it.
	Declared map[string]*declaration `json:"declared"`
}

type declaration struct {
	Name      string            `json:"name"`
	Value     string            `json:"value"`
	Variables map[string]string `json:"variables,omitempty"`
	URL       string            `json:"url,omitempty"`
	Line      int               `json:"line,omitempty"`
	Column    int               `json:"column,omitempty"`
	AllowedBy string            `json:"allowedBy,omitempty"`
}

type look struct {
	Node  geometry.NodeID   `json:"node"`
	At    []float64         `json:"at"`
	Bars  []geometry.NodeID `json:"bars"`
	Box   box               `json:"box"`
	Over  []placed          `json:"over,omitempty"`
	Under []placed          `json:"under,omitempty"`
}

type placed struct {
	Node   geometry.NodeID `json:"node"`
	Box    box             `json:"box"`
	Hidden bool            `json:"hidden,omitempty"`
}

type sample struct {
	// Again is the position of an equal sample in the cell before.
	Again      *int              `json:"again,omitempty"`
	Animations []int             `json:"animations,omitempty"`
	Nodes      []geometry.NodeID `json:"nodes,omitempty"`
	Poses      []frame           `json:"poses,omitempty"`
}

type frame struct {
	Time   float64   `json:"time"`
	Extent []float64 `json:"extent"`
	Nodes  []placed  `json:"nodes"`
}

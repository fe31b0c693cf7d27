package syntax

import (
	"fmt"
	"strings"
)

// MaxDepth is the deepest that blocks and brackets may nest.
const MaxDepth = 1000

// maxDeclarations bounds memory. Within the size limit, only a file of nothing but tiny declarations can reach it.
const maxDeclarations = 2_000_000

var errTooMany = fmt.Errorf("more sizes and custom properties than the limit of %d for one file; split it, or leave it out", maxDeclarations)

// maxProblems keeps a file that is not CSS at all from filling the report.
const maxProblems = 100

// Placeholder replaces a template's expression. It is never part of UTF-8, and the lexer reads it as a letter.
const Placeholder = 0xFF

// HasPlaceholder reports whether a template fills in part of the text.
func HasPlaceholder(text string) bool { return strings.IndexByte(text, Placeholder) >= 0 }

// Span is a range of bytes in a file.
type Span struct{ Start, End int }

// Block is a style rule, an at-rule or a style attribute.
type Block struct {
	Parent *Block
	// AtRule is the lower-case name without its @, and empty for a style rule.
	AtRule string
	// Prelude is the selector, or what follows the name of an at-rule.
	Prelude string
	// Index numbers the blocks of a sheet from 0.
	Index int
	// Inline marks a style attribute, whose Prelude only describes its element.
	Inline bool
}

// Declaration is a property with its value, less any !important.
type Declaration struct {
	Span
	Block           *Block
	Property, Value string
	Important       bool
}

// Problem is text that was not read as it was meant.
type Problem struct {
	Offset  int
	Message string
	// Unread is set when the text is not broken, but only a build or a running page can say what it means.
	Unread bool
}

// Sheet gathers all the CSS of one file.
type Sheet struct {
	// Keep chooses the declarations to store, by property.
	Keep func(property string) bool
	// Malformed reports whether an at-rule's condition cannot be parsed.
	Malformed func(atRule, prelude string) bool
	// OnComment is called for each comment.
	OnComment func(comment string, at Span)

	Declarations []*Declaration
	// Layers holds each @layer and @import, in order.
	Layers   []*Block
	Problems []Problem
	// Blocks counts the blocks, and Seen the declarations, kept or not.
	Blocks, Seen int

	broken    int
	malformed map[[2]string]bool
}

// Add numbers a block as the next of the sheet.
func (s *Sheet) Add(block Block) *Block {
	block.Index = s.Blocks
	s.Blocks++
	return &block
}

func (s *Sheet) warn(offset int, message string) {
	switch s.broken++; {
	case s.broken <= maxProblems:
		s.Problems = append(s.Problems, Problem{Offset: offset, Message: message})
	case s.broken == maxProblems+1:
		message = fmt.Sprintf("more than %d mistakes; those from here on are not listed", maxProblems)
		s.Problems = append(s.Problems, Problem{Offset: offset, Message: message})
	}
}

// checkCondition remembers its answers, since a sheet repeats a few conditions many times.
func (s *Sheet) checkCondition(block *Block, offset int) {
	rule := [2]string{block.AtRule, block.Prelude}
	malformed, known := s.malformed[rule]
	if !known {
		if s.malformed == nil {
			s.malformed = map[[2]string]bool{}
		}
		malformed = s.Malformed(block.AtRule, block.Prelude)
		s.malformed[rule] = malformed
	}
	if malformed {
		s.warn(offset, Quote(block.Prelude)+" holds a malformed condition, which a browser never matches")
	}
}

// DepthError reports nesting deeper than MaxDepth.
type DepthError struct{ Offset int }

func (*DepthError) Error() string {
	return fmt.Sprintf("blocks or brackets nest deeper than the limit of %d levels", MaxDepth)
}

package terminal

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// grid holds one character in each cell. The cells that a wide character runs over are empty.
type grid struct{ lines [][]string }

// run is a stretch of cells on one line.
type run struct {
	x, y, width int
	// breaks is set when the text has a line break after it, and not just a wrap.
	breaks bool
}

// cellsOf gives even a character with no width a cell, so that it can be read back.
func cellsOf(text string) (cells []string) {
	for state := -1; text != ""; {
		var char string
		var width int
		char, text, width, state = uniseg.FirstGraphemeClusterInString(text, state)
		cells = append(append(cells, char), make([]string, max(width, 1)-1)...)
	}
	return cells
}

func (g *grid) put(x, y int, cells []string) run {
	for len(g.lines) <= y {
		g.lines = append(g.lines, nil)
	}
	for len(g.lines[y]) < x+len(cells) {
		g.lines[y] = append(g.lines[y], " ")
	}
	copy(g.lines[y][x:], cells)
	return run{x: x, y: y, width: len(cells)}
}

// write wraps between words where it can, and drops nothing, not even the space at which it wraps.
func (g *grid) write(x, y, width int, text string) (runs []run) {
	var line []string
	end := func(breaks bool) {
		written := g.put(x, y+len(runs), line)
		written.breaks = breaks
		runs, line = append(runs, written), nil
	}
	paragraphs := strings.Split(text, "\n")
	for i, paragraph := range paragraphs {
		for word := range strings.SplitAfterSeq(paragraph, " ") {
			cells := cellsOf(word)
			if len(line) > 0 && len(line)+len(cells) > width {
				end(false)
			}
			for len(cells) > 0 {
				size := 1
				for size < len(cells) && cells[size] == "" {
					size++
				}
				if len(line) > 0 && len(line)+size > width {
					end(false)
				}
				line, cells = append(line, cells[:size]...), cells[size:]
			}
		}
		end(i < len(paragraphs)-1)
	}
	return runs
}

func (g *grid) read(runs ...run) string {
	var text strings.Builder
	for _, r := range runs {
		text.WriteString(strings.Join(g.lines[r.y][r.x:r.x+r.width], ""))
		if r.breaks {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// print replaces control characters, which a terminal would obey.
func (g *grid) print() []string {
	lines := make([]string, len(g.lines))
	for y, cells := range g.lines {
		lines[y] = strings.Map(func(char rune) rune {
			if unicode.IsControl(char) {
				return '·'
			}
			return char
		}, strings.TrimRight(strings.Join(cells, ""), " "))
	}
	return lines
}

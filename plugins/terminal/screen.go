package terminal

import (
	"fmt"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

// maxLines is how much of a program's output is kept and judged.
const maxLines = 5000

// screen is an emulator that remembers where it had to wrap or clip. It notes that in a cell's link, so that the note
// scrolls with the cell and goes when the cell is overwritten.
type screen struct {
	*vt.Emulator
	state byte
	// full is set while the cursor waits past the last column, and lost counts what has been cut off there.
	full bool
	lost int
	// clips is set while wrapping is turned off, and addressed once the program has placed its cursor on a row.
	clips, addressed bool
}

const (
	wrapNote = "koder-wrapped-after:%d"
	clipNote = "koder-cut:%d"
)

func newScreen(columns, rows int) *screen {
	s := &screen{Emulator: vt.NewEmulator(columns, rows)}
	s.SetScrollbackSize(2 * maxLines)
	s.SetCallbacks(vt.Callbacks{
		EnableMode:  func(mode ansi.Mode) { s.clips = s.clips && mode != ansi.ModeAutoWrap },
		DisableMode: func(mode ansi.Mode) { s.clips = s.clips || mode == ansi.ModeAutoWrap },
	})
	return s
}

// feed takes output until no more than keep bytes are left, which may be the start of one emoji, and returns those.
func (s *screen) feed(output []byte, keep int) []byte {
	for len(output) > keep && !s.scrollbackFull() {
		piece, width, length, state := ansi.DecodeSequence(output, s.state, nil)
		if width > 0 {
			piece, width = ansi.FirstGraphemeCluster(output, ansi.GraphemeWidth)
			length = len(piece)
			s.print(piece, width)
		} else {
			s.applySequence(string(piece))
		}
		output, s.state = output[max(length, 1):], state
	}
	return output
}

func (s *screen) scrollbackFull() bool { return s.ScrollbackLen() >= maxLines }

func (s *screen) applySequence(sequence string) {
	_, _ = s.WriteString(sequence)
	isCSI := strings.HasPrefix(sequence, "\x1b[")
	switch last := sequence[max(0, len(sequence)-1):]; {
	case isCSI && strings.Contains("Hfd", last):
		s.full, s.addressed = false, s.addressed || s.CursorPosition().Y > 0
	case isCSI && strings.Contains("ABCDEFG`", last), len(sequence) == 1 && strings.Contains("\r\n\b\v\f", last), sequence == "\x1b8", sequence == "\x1bM":
		s.full = false
	}
}

// print wraps by itself, since the emulator would lose a wide character at the margin.
func (s *screen) print(letter []byte, width int) {
	column, columns := s.CursorPosition().X, s.Width()
	if s.full {
		column = columns
	} else {
		s.lost = 0
	}
	switch {
	case column+width <= columns:
		_, _ = s.Write(letter)
		s.full = column+width == columns
	case s.clips:
		if s.full, s.lost = true, s.lost+width; string(letter) != " " {
			s.note(columns-1, clipNote, s.lost)
		}
	default:
		_, _ = s.WriteString("\r\x1bD" + string(letter))
		s.note(0, wrapNote, column)
		s.full = false
	}
}

func (s *screen) note(column int, format string, value int) {
	row := s.CursorPosition().Y
	if column > 0 && s.CellAt(column, row).Width == 0 {
		column--
	}
	cell := *s.CellAt(column, row)
	cell.Link = uv.Link{URL: fmt.Sprintf(format, value)}
	s.SetCell(column, row, &cell)
}

// isFullScreen tells a program that draws rows from one that prints lines. The first may wrap on purpose, to reach the next row.
func (s *screen) isFullScreen() bool { return s.IsAltScreen() || s.addressed }

// line is what the program meant as one line.
type line struct {
	// cells has one string for each column, empty for the second half of a wide character.
	cells []string
	// row is where it starts, and rows how many it takes.
	row, rows int
	// width is its true length, which passes len(cells) if it was clipped.
	width int
}

func (l line) text() string { return strings.Join(l.cells, "") }

// lines gives all that has been printed. With joined, a wrapped line is put together again.
func (s *screen) lines(joined bool) (lines []line) {
	above := s.ScrollbackLen()
	if s.IsAltScreen() {
		above = 0
	}
	start := 0
	for row := range above + s.Height() {
		cellAt := func(column int) *uv.Cell {
			if row < above {
				return s.ScrollbackCellAt(column, row)
			}
			return s.CellAt(column, row-above)
		}
		if after, wrapped := noted(cellAt(0), wrapNote); wrapped && joined && row > 0 {
			last := &lines[len(lines)-1]
			start += after
			last.cells, last.rows = last.cells[:min(start, len(last.cells))], last.rows+1
		} else {
			lines, start = append(lines, line{row: row, rows: 1}), 0
		}
		last := &lines[len(lines)-1]
		for column := range s.Width() {
			cell, content := cellAt(column), " "
			if cell != nil {
				content = cell.Content
			}
			if last.cells = append(last.cells, content); content != " " {
				last.width = max(last.width, len(last.cells))
			}
			if lost, clipped := noted(cell, clipNote); clipped {
				last.width = s.Width() + lost
			}
		}
	}
	for i := range lines {
		lines[i].cells = lines[i].cells[:min(lines[i].width, len(lines[i].cells))]
	}
	return lines
}

func noted(cell *uv.Cell, format string) (value int, found bool) {
	if cell == nil || cell.Link.URL == "" {
		return 0, false
	}
	_, err := fmt.Sscanf(cell.Link.URL, format, &value)
	return value, err == nil
}

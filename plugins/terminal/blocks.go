package terminal

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// block is a table or a box, or else one line of text.
type block struct {
	lines []line
	rigid bool
}

var (
	rulePattern = regexp.MustCompile(`^ *[-+=|:\x{2500}-\x{257F}][-+=|: \x{2500}-\x{257F}]{6,}$`)
	gapPattern  = regexp.MustCompile(` {2,}`)
)

// proseWords in a last column that has no frame make it a log's message or an option's help, which reads well wrapped.
const proseWords = 5

// joints are where a line meets the ones above and below it, if they form a table.
type joints struct {
	isRule bool
	// bars are the columns of upright strokes, and gaps the spans of two spaces or more between words.
	bars []int
	gaps [][2]int
}

func isBar(cell string) bool {
	letter, _ := utf8.DecodeRuneInString(cell)
	return letter == '|' || letter == '+' || letter >= 0x2500 && letter <= 0x257F && !strings.ContainsRune("─━═┄┅┈┉╌╍", letter)
}

func jointsOf(l line) (j joints) {
	j.isRule = rulePattern.MatchString(l.text())
	wordEnd := 0
	for column, cell := range l.cells {
		if cell == " " {
			continue
		}
		if isBar(cell) {
			j.bars = append(j.bars, column)
		}
		if wordEnd > 0 && column-wordEnd >= 2 {
			j.gaps = append(j.gaps, [2]int{wordEnd, column})
		}
		wordEnd = column + 1
	}
	// The far side of a frame that the terminal cut off has been lost.
	if l.width > len(l.cells) && len(j.bars) > 0 {
		j.bars = append(j.bars, l.width-1)
	}
	return j
}

func (j joints) framedWith(next joints) bool {
	shared := 0
	for _, column := range j.bars {
		if _, found := slices.BinarySearch(next.bars, column); found {
			shared++
		}
	}
	return shared >= 2 || j.isRule && len(next.bars) >= 2 || next.isRule && len(j.bars) >= 2
}

// alignedWith allows for columns that are set flush left or flush right.
func (j joints) alignedWith(next joints) bool {
	shared := 0
	for _, gap := range j.gaps {
		if slices.ContainsFunc(next.gaps, func(other [2]int) bool { return gap[0] == other[0] || gap[1] == other[1] }) {
			shared++
		}
	}
	return shared >= 2 || j.isRule && len(next.gaps) >= 2 || next.isRule && len(j.gaps) >= 2
}

// A tree's branches line up as a frame does, but only on the left.
func isFramed(l line, j joints) bool {
	if len(j.bars) < 2 {
		return j.isRule
	}
	last := j.bars[len(j.bars)-1]
	return j.isRule || last == l.width-1 || strings.Trim(strings.Join(l.cells[:last], ""), " │|├└─`-") != ""
}

func endsInProse(l line, j joints, columns int) bool {
	cells := gapPattern.Split(l.text(), -1)
	return !isFramed(l, j) && len(j.gaps) > 0 && j.gaps[len(j.gaps)-1][1] < columns && len(strings.Fields(cells[len(cells)-1])) >= proseWords
}

func findBlocks(lines []line, columns int) (blocks []block) {
	all := make([]joints, len(lines))
	for i, l := range lines {
		all[i] = jointsOf(l)
	}
	for start, end := 0, 1; start < len(lines); start, end = end, end+1 {
		prose := false
		for ; end < len(lines); end++ {
			above, below := all[end-1], all[end]
			if framed := above.framedWith(below) && isFramed(lines[end-1], above) && isFramed(lines[end], below); !framed && !above.alignedWith(below) {
				break
			}
			prose = prose || endsInProse(lines[end-1], above, columns) || endsInProse(lines[end], below, columns)
		}
		if end-start > 1 && !prose {
			blocks = append(blocks, block{lines[start:end], true})
			continue
		}
		for i := start; i < end; i++ {
			if lines[i].width > 0 {
				blocks = append(blocks, block{lines: lines[i : i+1]})
			}
		}
	}
	return blocks
}

// mayBeClipped reports whether the line is the top or bottom of a frame that runs into the terminal's edge with no corner.
func mayBeClipped(l line, columns int) bool {
	return l.width == columns && openFrame.MatchString(l.text())
}

var openFrame = regexp.MustCompile(`(?:[┌╭╔┏└╰╚┗]|\+-).*[-─━═┬┴╦╩┳┻]{2}$`)

// restore gives their true length to the lines that a much wider terminal shows the same, and whole: those that were
// wrapped on a full screen, and frames that the program cut off itself.
func restore(rows, joined, wide []line, columns int) []line {
	whole, byStart := map[string]bool{}, map[string]line{}
	for _, l := range wide {
		if len(l.cells) > columns {
			whole[l.text()], byStart[strings.TrimRight(strings.Join(l.cells[:columns], ""), " ")] = true, l
		}
	}
	var lines []line
	for _, l := range joined {
		if l.rows > 1 && rows != nil && !whole[l.text()] {
			lines = append(lines, rows[l.row:l.row+l.rows]...)
		} else {
			lines = append(lines, l)
		}
	}
	// A frame that keeps pace with the terminal is open on purpose, and has no corner in the wide one either.
	inClippedFrame := false
	for i, l := range lines {
		full, found := byStart[l.text()]
		if inClippedFrame = found && isBar(full.cells[len(full.cells)-1]) && (inClippedFrame || mayBeClipped(l, columns)); inClippedFrame {
			lines[i].cells, lines[i].width = full.cells, full.width
		}
	}
	return lines
}

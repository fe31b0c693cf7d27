package cssaudit

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/koder-dev/koder-audit/cssaudit/internal/cascade"
	"github.com/koder-dev/koder-audit/cssaudit/internal/markup"
	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

const mostBytes = 64 << 20

var dialects = map[string]markup.Dialect{
	".html": markup.HTML, ".htm": markup.HTML, ".xhtml": markup.HTML,
	".vue": markup.Vue, ".svelte": markup.Svelte, ".templ": markup.Templ,
}

// Reads reports whether a file's extension is one that [Audit.Add] knows.
func Reads(name string) bool {
	_, isMarkup := dialects[extensionOf(name)]
	return isMarkup || extensionOf(name) == ".css"
}

func extensionOf(name string) string { return strings.ToLower(filepath.Ext(name)) }

// file is a file that has been scanned.
type file struct {
	name, text string
	sheet      *cascade.Sheet
	exemptions []exemption
	lines      *syntax.Lines
}

type exemption struct {
	syntax.Span
	reference string
}

func readFile(ctx context.Context, name string, content io.Reader, r rule) (*file, error) {
	extension := extensionOf(name)
	if extension != "" && !Reads(name) {
		return nil, fmt.Errorf("cannot read %s files: give CSS, HTML, Vue, Svelte or templ, or the CSS that this one compiles to", extension)
	}
	text, err := decode(content)
	if err != nil {
		return nil, err
	}
	f := &file{name: name, text: text}
	sheet := &syntax.Sheet{Keep: r.needs, OnComment: f.noteComment}
	dialect, isMarkup := dialects[extension]
	if isMarkup || extension == "" && strings.HasPrefix(strings.TrimSpace(text), "<") {
		err = scanMarkup(ctx, sheet, markup.Read(text, dialect))
	} else {
		err = sheet.Scan(ctx, text, syntax.Span{End: len(text)}, nil)
	}
	if deep := (*syntax.DepthError)(nil); errors.As(err, &deep) {
		return nil, fmt.Errorf("line %d: %w; flatten them, or leave this file out", f.index().Line(deep.Offset), err)
	}
	f.sheet = cascade.NewSheet(sheet)
	return f, err
}

func decode(content io.Reader) (string, error) {
	limited := &io.LimitedReader{R: content, N: mostBytes + 1}
	var text strings.Builder
	_, err := io.Copy(&text, transform.NewReader(limited, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	switch {
	case err != nil:
		return "", err
	case limited.N == 0:
		return "", fmt.Errorf("larger than the limit of %d MB for one file; split it, or leave it out", mostBytes>>20)
	case strings.IndexByte(text.String(), 0) >= 0:
		return "", errors.New("holds NUL bytes, so it is not text, or is UTF-16 with no byte order mark; save it as UTF-8")
	}
	return text.String(), nil
}

func scanMarkup(ctx context.Context, sheet *syntax.Sheet, document *markup.Document) error {
	text := string(document.Text)
	sheet.Problems = document.Unread
	for _, style := range document.Styles {
		var owner *syntax.Block
		if style.Element != "" {
			owner = sheet.Add(syntax.Block{Prelude: style.Element, Inline: true})
		} else if style.Media != "" {
			owner = sheet.Add(syntax.Block{AtRule: "media", Prelude: style.Media})
		}
		if err := sheet.Scan(ctx, text, style.Span, owner); err != nil {
			return err
		}
	}
	// What a script sets counts as one more definition, of unknown value.
	script := sheet.Add(syntax.Block{Prelude: "script", Inline: true})
	for _, name := range document.Scripted {
		sheet.Declarations = append(sheet.Declarations, syntax.Declaration{
			Block: script, Property: name, Value: string([]byte{syntax.Hole}),
		})
	}
	return nil
}

func (f *file) noteComment(comment string, at syntax.Span) {
	if reference, isExemption := exemptionIn(comment); isExemption {
		f.exemptions = append(f.exemptions, exemption{at, strings.ToValidUTF8(reference, "…")})
	}
}

// index is built on demand, since a file with no findings needs none.
func (f *file) index() *syntax.Lines {
	if f.lines == nil {
		f.lines = syntax.NewLines(f.text)
	}
	return f.lines
}

// allowedBy gives the reference of an exemption that starts on one of the declaration's lines.
func (f *file) allowedBy(d *syntax.Declaration) string {
	if len(f.exemptions) == 0 {
		return ""
	}
	first, last := f.index().Line(d.Start), f.index().Line(d.End)
	at, _ := slices.BinarySearchFunc(f.exemptions, first, func(e exemption, line int) int { return f.index().Line(e.Start) - line })
	for ; at < len(f.exemptions) && f.index().Line(f.exemptions[at].Start) <= last; at++ {
		if f.exemptions[at].reference != "" {
			return f.exemptions[at].reference
		}
	}
	return ""
}

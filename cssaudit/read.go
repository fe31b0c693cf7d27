package cssaudit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/koder-dev/koder-audit/cssaudit/internal/cascade"
	"github.com/koder-dev/koder-audit/cssaudit/internal/condition"
	"github.com/koder-dev/koder-audit/cssaudit/internal/markup"
	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

const maxBytes = 64 << 20

var dialects = map[string]markup.Dialect{
	".html": markup.HTML, ".htm": markup.HTML, ".xhtml": markup.HTML,
	".vue": markup.Vue, ".svelte": markup.Svelte, ".templ": markup.Templ,
}

// Reads reports whether a file's extension is one that [Audit.Add] knows in every audit. See also [Audit.Reads].
func Reads(name string) bool {
	_, isMarkup := dialects[extensionOf(name)]
	return isMarkup || extensionOf(name) == ".css"
}

func (r rule) readsAsJSX(name string) bool {
	return r.classes && (extensionOf(name) == ".jsx" || extensionOf(name) == ".tsx")
}

func extensionOf(name string) string { return strings.ToLower(filepath.Ext(name)) }

// file is a file that has been scanned.
type file struct {
	name, text string
	sheet      *cascade.Sheet
	exemptions []exemption
	lines      *syntax.Lines
	// classes is nil if there are none to judge.
	classes *classSheet
}

type exemption struct {
	syntax.Span
	reference string
}

func readFile(ctx context.Context, name string, content io.Reader, r rule) (*file, error) {
	extension := extensionOf(name)
	if extension != "" && !Reads(name) && !r.readsAsJSX(name) {
		return nil, fmt.Errorf("cannot read %s files: give CSS, HTML, Vue, Svelte or templ, or the CSS that this one compiles to", extension)
	}
	source, err := decode(content)
	if err != nil {
		return nil, err
	}
	text := source.Text
	f := &file{name: name, text: text}
	sheet := &syntax.Sheet{Keep: r.filter(), Malformed: condition.Malformed, OnComment: f.noteComment}
	dialect, isMarkup := dialects[extension]
	document := &markup.Document{}
	switch {
	case r.readsAsJSX(name):
		document = markup.ReadJSX(text)
		sheet.Problems = document.Unread
	case isMarkup || extension == "" && strings.HasPrefix(strings.TrimSpace(text), "<"):
		document = markup.Read(text, dialect)
		err = scanMarkup(ctx, sheet, document)
	default:
		err = sheet.Scan(ctx, source, syntax.Span{End: len(text)}, nil)
	}
	if err == nil && r.classes {
		f.classes, err = readClasses(ctx, text, document, r.readsAsJSX(name), r)
	}
	if deep := (*syntax.DepthError)(nil); errors.As(err, &deep) {
		return nil, fmt.Errorf("line %d: %w; flatten them, or leave this file out", f.index().Line(deep.Offset), err)
	}
	f.sheet = cascade.NewSheet(sheet)
	return f, err
}

func decode(content io.Reader) (syntax.Source, error) {
	limited := &io.LimitedReader{R: content, N: maxBytes + 1}
	text, err := io.ReadAll(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)))
	switch {
	case err != nil:
		return syntax.Source{}, err
	case limited.N == 0:
		return syntax.Source{}, fmt.Errorf("larger than the limit of %d MB for one file; split it, or leave it out", maxBytes>>20)
	case bytes.IndexByte(text, 0) >= 0:
		return syntax.Source{}, errors.New("holds NUL bytes, so it is not text, or is UTF-16 with no byte order mark; save it as UTF-8")
	case !utf8.Valid(text):
		// A legacy encoding changes only names and strings, never a size. Map replaces each byte that is not UTF-8.
		text = bytes.Map(func(char rune) rune { return char }, text)
	}
	return syntax.NewSource(text), nil
}

func scanMarkup(ctx context.Context, sheet *syntax.Sheet, document *markup.Document) error {
	source := syntax.NewSource(document.Text)
	sheet.Problems = document.Unread
	for _, style := range document.Styles {
		var owner *syntax.Block
		if style.Element != "" {
			owner = sheet.Add(syntax.Block{Prelude: style.Element, Inline: true})
		} else if style.Media != "" {
			owner = sheet.Add(syntax.Block{AtRule: "media", Prelude: style.Media})
		}
		if err := sheet.Scan(ctx, source, style.Span, owner); err != nil {
			return err
		}
	}
	// What a script sets counts as one more definition, of unknown value.
	script := sheet.Add(syntax.Block{Prelude: "script", Inline: true})
	for _, name := range document.Scripted {
		sheet.Declarations = append(sheet.Declarations, &syntax.Declaration{
			Block: script, Property: name, Value: string([]byte{syntax.Placeholder}),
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

func (f *file) placed(finding Finding, offset int) Finding {
	finding.Line, finding.Column = f.index().Position(offset)
	return finding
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

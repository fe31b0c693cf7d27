package origin

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/engine/origin/sourcemap"
	"github.com/koder-dev/koder-audit/internal/engine/origin/stylesheet"
	"github.com/koder-dev/koder-audit/internal/report"
)

// Source gives the place where a declaration that applies to the node was written. It is never nil.
func (p Page) Source(ctx context.Context, node geometry.NodeID, declaration contract.Declaration) *report.Source {
	source := p.where.Source(&declaration)
	if !p.able {
		return source
	}
	served, found := p.servedDeclaration(ctx, node, declaration)
	if !found {
		return source
	}
	file, offset := p.writtenAt(ctx, served)
	if file.path != "" {
		if at := p.positionIn(file, offset); at.Line > 0 {
			source.File, source.Line, source.Column = p.where.Secrets.Hide(p.reported(file.path)), at.Line, at.Column
			return source
		}
	}
	if served.path != "" {
		source.File, source.Line, source.Column = p.where.Secrets.Hide(p.reported(served.path)), 0, 0
	}
	return source
}

// servedDeclaration is a declaration in the sheet that the browser has.
type servedDeclaration struct {
	generated
	*stylesheet.Declaration
	linked bool
}

func (p Page) servedDeclaration(ctx context.Context, node geometry.NodeID, declaration contract.Declaration) (servedDeclaration, bool) {
	var found servedDeclaration
	isAt := func(at sourcemap.Position) bool {
		found.Declaration = p.parse(".css", found.Text).At(at.Offset(found.Text))
		return found.Declaration != nil && strings.EqualFold(found.Name, declaration.Name) && stylesheet.SameValue(found.Value, declaration.Value)
	}
	sheet, err := contract.AskSheet.Ask(ctx, p.session, contract.SheetQuestion{Node: node, Property: declaration.Property})
	found.url, found.Text, found.linked = sheet.URL, sourcemap.Normalize(sheet.Text), sheet.Linked
	at := sourcemap.Position{Line: declaration.Line, Column: declaration.Column}
	// The declaration that wins now may not be the one that was asked about.
	isOther := sheet.Linked && (sheet.URL != declaration.URL || at != sourcemap.Position{Line: sheet.Line, Column: sheet.Column})
	if err != nil || isOther || !isAt(sourcemap.Position{Line: sheet.Line, Column: sheet.Column}) {
		if at.Line == 0 {
			return found, false
		}
		found = servedDeclaration{generated: generated{Resource: p.fetch(ctx, declaration.URL), url: declaration.URL}, linked: true}
		return found, isAt(at)
	}
	if sheet.Linked {
		found.SourceMap = p.fetch(ctx, sheet.URL).SourceMap
	} else if sheet.Module != "" {
		found.path = p.originalNamed(sheet.Module).path
	}
	return found, true
}

func (p Page) parse(name, text string) *stylesheet.Sheet {
	return p.tracer.sheets.get(name+"\n"+text, func() (*stylesheet.Sheet, error) { return stylesheet.Parse(name, text), nil })
}

// writtenAt gives a file and a byte in it. The file has no path if the place is not known.
func (p Page) writtenAt(ctx context.Context, served servedDeclaration) (original, int) {
	maps := p.mapOf(ctx, served.generated)
	if file, offset := p.followMap(maps, served); file.path != "" {
		return file, offset
	}
	if served.path != "" {
		if file, offset := p.findAmong(served, []string{served.path}); file.path != "" {
			return file, offset
		}
		// It may come from a file that this one imports.
		return p.findAmong(served, p.stylesOfProject(served.path))
	}
	if !served.linked {
		return p.findInPage(ctx, served)
	}
	path := p.servedFrom(served.generated)
	if path != "" && namesHashedAsset(path) {
		// Vite writes no source maps for the CSS of a build.
		if file, offset := p.findAmong(served, p.stylesOfProject(path)); file.path != "" {
			return file, offset
		}
	}
	if _, local := p.where.Page.File(served.url); local {
		return original{}, 0
	}
	return original{path: path, text: served.Text}, served.Offset
}

// followMap checks what the map says against the source's text, since many maps only know where each rule starts.
func (p Page) followMap(maps mapped, served servedDeclaration) (original, int) {
	if maps.Map == nil {
		return original{}, 0
	}
	at := sourcemap.PositionOf(served.Text, served.Offset)
	mapping := maps.Before(at)
	if mapping.Source == nil {
		return original{}, 0
	}
	file := p.originalOf(maps, mapping.Source)
	if file.path == "" {
		return original{}, 0
	}
	offset := mapping.Offset(file.text)
	if mapping.From == at && offset >= 0 && stylesheet.StartsWith(file.text[offset:], served.Name) && p.positionIn(file, offset).Line > 0 {
		return file, offset
	}
	return p.findAmong(served, []string{file.path})
}

// maxProjectStyles bounds the search of a project.
const maxProjectStyles = 5000

var (
	hashedAsset = regexp.MustCompile(`/assets/[^/]+[.-]([\w-]{8})\.(?:css|js)\b`)
	styleFile   = regexp.MustCompile(`(?i)\.(?:p?css|scss|less|vue|svelte)$`)
)

// namesHashedAsset reports whether a path or a page names a file as Vite writes it. Eight small letters are a word.
func namesHashedAsset(text string) bool {
	return slices.ContainsFunc(hashedAsset.FindAllStringSubmatch(filepath.ToSlash(text), -1), func(match []string) bool {
		return strings.Trim(match[1], "abcdefghijklmnopqrstuvwxyz-") != ""
	})
}

// stylesOfProject lists the files with styles in the project that a file belongs to. There are none if there are too many.
func (p Page) stylesOfProject(path string) (paths []string) {
	project := projectOf(path)
	if project == "" || inLibrary(path) {
		return nil
	}
	for _, each := range p.tracer.filesUnder(project) {
		if styleFile.MatchString(each) && !inBuild(project, each) && !namesHashedAsset(each) {
			paths = append(paths, each)
		}
	}
	if len(paths) > maxProjectStyles {
		return nil
	}
	return paths
}

func (p Page) findAmong(served servedDeclaration, paths []string) (original, int) {
	sheets := make([]*stylesheet.Sheet, len(paths))
	for i, path := range paths {
		sheets[i] = p.parse(path, p.tracer.read(path))
	}
	match, found := stylesheet.Find(served.Declaration, sheets...)
	if !found {
		return original{}, 0
	}
	return original{path: paths[match.Sheet], text: p.tracer.read(paths[match.Sheet])}, match.Offset
}

// findInPage places a declaration of a style element in the file that a server on this machine sent.
func (p Page) findInPage(ctx context.Context, served servedDeclaration) (original, int) {
	if _, local := p.where.Page.File(served.url); local {
		return original{}, 0
	}
	page := p.pageFile(ctx, served.url)
	if strings.Count(page.text, served.Text) != 1 {
		return original{}, 0
	}
	return page, strings.Index(page.text, served.Text) + served.Offset
}

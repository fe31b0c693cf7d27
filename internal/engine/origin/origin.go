// Package origin leads from a live page back to the user's own code: the stylesheet in which a declaration was
// written, the markup that made an element, and the locator by which a test would find it.
//
// Nothing here fails an audit. Where the answer is not certain, the plain one is given, or none.
package origin

import (
	"context"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/engine/localsite"
	"github.com/koder-dev/koder-audit/internal/engine/location"
	"github.com/koder-dev/koder-audit/internal/engine/origin/markup"
	"github.com/koder-dev/koder-audit/internal/engine/origin/sourcemap"
	"github.com/koder-dev/koder-audit/internal/engine/origin/stylesheet"
	"github.com/koder-dev/koder-audit/internal/report"
)

// Tracer keeps the files and source maps that it has read, so each run needs a new one. The zero Tracer is ready, and
// several goroutines may use it.
type Tracer struct {
	// Within, unless it is nil, holds all the files that may be read, whatever a source map names.
	Within localsite.Folders

	fetched  cache[contract.Resource]
	maps     cache[*sourcemap.Map]
	listings cache[[]string]
	texts    cache[string]
	sheets   cache[*stylesheet.Sheet]
	tags     cache[[]*markup.Tag]
}

// Page traces the nodes of the tree that its session measured last.
type Page struct {
	tracer  *Tracer
	session contract.Session
	able    bool
	where   location.Location
}

// On traces on one session.
func (t *Tracer) On(session contract.Session, info contract.Info, where location.Location) Page {
	return Page{tracer: t, session: session, able: info.Can(contract.Origins), where: where}
}

// Origin gives the markup that made the node, or nil. class is the utility class to blame, if there is one.
// The line is 0 if only the file is certain.
func (p Page) Origin(ctx context.Context, node geometry.NodeID, class string) *report.Origin {
	if !p.able {
		return nil
	}
	page, err := contract.AskMarkup.Ask(ctx, p.session, node)
	if err != nil || len(page.Elements) == 0 {
		return nil
	}
	chain := p.tagsBehind(ctx, page)
	if len(chain) == 0 {
		return nil
	}
	found, offset := chain[0], 0
	var at sourcemap.Position
	if found.tag != nil {
		found, offset = p.choose(chain, page.Elements[0], class)
		at = p.positionIn(found.file, offset)
	}
	name := p.nameOf(found.file, page.URL)
	if name == "" {
		return nil
	}
	hide := p.where.Secrets.Hide
	return &report.Origin{File: hide(name), Line: at.Line, Column: at.Column, Component: hide(componentOf(found)), Class: hide(class)}
}

// nameOf calls a file that is not on disk as its map does, unless another file has that name.
func (p Page) nameOf(file original, pageURL string) string {
	if local, _, found := p.where.Page.Navigate(pageURL); found && realPath(local) == file.path {
		return local
	} else if file.path != "" {
		return p.reported(file.path)
	}
	name := strings.Join(segments(file.name), "/")
	if _, err := os.Stat(name); err == nil {
		return ""
	}
	return name
}

// topLevel matches the start of a statement at the top of a script, and the name that it declares.
var topLevel = regexp.MustCompile(`(?m)^(?:export\s+(?:default\s+)?)?(?:(?:async\s+)?function\b\s*|(?:class|const|let|var)\s+)([\w$]*)|^[a-zA-Z]`)

// componentOf reads the name from the source, since a build renames functions.
func componentOf(at written) string {
	if isSingleFileComponent(at.file.name) {
		return fileComponent(at.file)
	} else if at.tag == nil || strings.Contains(strings.ToLower(path.Ext(at.file.name)), ".htm") {
		return ""
	}
	statements := topLevel.FindAllStringSubmatch(at.file.text[:at.tag.Offset], -1)
	if len(statements) == 0 {
		return ""
	}
	if name := statements[len(statements)-1][1]; name != "" && name[0] >= 'A' && name[0] <= 'Z' {
		return name
	}
	return ""
}

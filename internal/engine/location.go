package engine

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/localsite"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
)

// location ties a target, as the user gave it, to the address that the renderer opens.
type location struct {
	target, address string
	page            localsite.Page
	secrets         *secrets
}

var (
	schemePattern   = regexp.MustCompile(`(?i)^([a-z][a-z0-9+.-]+)://`)
	hostPattern     = regexp.MustCompile(`(?i)^(localhost|www\.[\w.-]+|[\w.-]+:\d+)(/|$)`)
	loopbackPattern = regexp.MustCompile(`http://127\.0\.0\.1:\d+/(?:[^\s,]*[^\s,:.)"'])?`)
	positionPattern = regexp.MustCompile(`(:\d+){1,2}$`)
)

func (r *Runner) locate(ctx context.Context, page targets.Page) (where location, err error) {
	target := page.Location
	where = location{target: page.Name, address: target, secrets: r.secrets}
	if page.Recorded || r.Live {
		return where, nil
	}
	if info, err := r.Info(ctx); err != nil || info.Can(contract.OwnTargets) {
		return where, err
	} else if len(page.Command) > 0 {
		return where, fmt.Errorf("the renderer %s runs no commands: add --renderer terminal", info.Name)
	}
	file := target
	if scheme := schemePattern.FindStringSubmatch(target); scheme != nil {
		parsed, err := url.Parse(target)
		switch {
		case err != nil:
			return where, fmt.Errorf("it is not a valid URL (%w): check its spelling", errors.Unwrap(err))
		case parsed.Scheme == "file":
			file = parsed.Path
		case (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Host != "":
			return where, nil
		default:
			return where, errors.New("it is not a web address: give an http:// or https:// URL, or an HTML file")
		}
	}
	if _, err := os.Stat(file); err != nil && hostPattern.MatchString(target) {
		return where, fmt.Errorf("no such file: if it is an address, write http://%s", target)
	}
	where.page, err = r.servers.Serve(file, localsite.Bounds{Root: r.Root, Folder: page.Folder})
	where.address = where.page.Route(page.Route) + page.Query
	return where, err
}

// file gives the path of the page or stylesheet at an address on a local page's own server, and any other address as it is.
func (l location) file(address string) (path string, local bool) {
	if path, _, found := l.page.Navigate(address); found {
		return path, true
	}
	return address, false
}

// name is how a message calls an address. Another route, or a request for data, keeps its own path, as in dist/orders.
func (l location) name(address string) string {
	path, local := l.page.File(address)
	if !local {
		return address
	}
	if opened, _ := l.page.File(l.address); path == opened {
		// A position at the page's own address is in the file that was served for it.
		path, _ = l.file(address)
	} else if _, route, _ := l.page.Navigate(address); strings.HasSuffix(route, "/") {
		path = filepath.Dir(path)
	}
	return path
}

// inUsersTerms takes secrets out of a text, and our server's port, which differs from run to run.
func (l location) inUsersTerms(message string) string {
	return l.secrets.hide(loopbackPattern.ReplaceAllStringFunc(message, func(address string) string {
		position := positionPattern.FindString(address)
		return l.name(strings.TrimSuffix(address, position)) + position
	}))
}

func (l location) source(declaration *contract.Declaration) *report.Source {
	if declaration == nil {
		return nil
	}
	file, local := l.file(declaration.URL)
	source := &report.Source{File: l.secrets.hide(file), Line: declaration.Line, Column: declaration.Column, Declaration: l.secrets.hide(declaration.Name + ": " + declaration.Value)}
	if local && source.Line == 0 {
		source.Line, source.Column = findInFile(file, declaration)
	}
	return source
}

// findInFile places a declaration of a style attribute, for which a browser keeps no position, if it is written once.
func findInFile(file string, declaration *contract.Declaration) (line, column int) {
	text, err := os.ReadFile(file)
	if err != nil {
		return 0, 0
	}
	pattern, err := regexp.Compile(`(?i)\bstyle\s*=\s*["'](?:[^<>]*?[;\s])??(` + regexp.QuoteMeta(declaration.Name) + `\s*:\s*` + regexp.QuoteMeta(declaration.Value) + `)`)
	if err != nil {
		return 0, 0
	}
	matches := pattern.FindAllSubmatchIndex(text, 2)
	if len(matches) != 1 {
		return 0, 0
	}
	before := strings.TrimPrefix(string(text[:matches[0][2]]), "\ufeff")
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
}

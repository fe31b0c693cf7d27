package origin

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/engine/origin/sourcemap"
)

// original is a file that a user wrote.
type original struct {
	// name is the file as a map or a framework calls it, and text is what the page was made from.
	name, text string
	// path is its place on disk, or "". The file there may have changed since the build.
	path string
}

// bundlerPrefix is what bundlers and development servers put before a path.
var bundlerPrefix = regexp.MustCompile(`^(?:webpack://[^/]*/(?:[^./][^/]*/\./)?|webpack-internal:///(?:\([^/]*\)/)?|turbopack:///?(?:\[project\]/)?|file://|https?://[^/]*)?(?:/@fs)?`)

var windowsDrive = regexp.MustCompile(`^/([A-Za-z]:/)`)

// plainName turns a source's name into a path.
func plainName(name string) string {
	name, _, _ = strings.Cut(bundlerPrefix.ReplaceAllString(strings.ReplaceAll(name, `\`, "/"), ""), "?")
	return windowsDrive.ReplaceAllString(unescape(name), "$1")
}

// isLocal reports whether the page comes from this machine, so that the paths that it names may be believed.
func (p Page) isLocal() bool { return isLoopback(p.where.Address) }

// servedFrom gives the file on disk that has just the text that the browser got, or "".
func (p Page) servedFrom(file generated) string {
	if local, _, found := p.where.Page.Navigate(file.url); found {
		return realPath(local)
	}
	parsed, err := url.Parse(file.url)
	if err != nil || !isLoopback(file.url) || file.Text == "" {
		return ""
	}
	return only(p.tracer.search(parsed.Path, 1, func(path string) bool { return p.tracer.read(path) == file.Text }))
}

// originalOf finds a map's source on disk. Its text is empty if neither the map nor the disk has it.
func (p Page) originalOf(in mapped, source *sourcemap.Source) original {
	found := original{name: plainName(source.Name), text: source.Content}
	isIt := func(path string) bool {
		text := p.tracer.read(path)
		return text != "" && (found.text == "" || isVersionOf(found.text, text))
	}
	var named string
	if filepath.IsAbs(found.name) {
		named = found.name
	} else if beside := cmp.Or(in.of.path, p.servedFrom(in.of)); beside != "" {
		named = filepath.Join(filepath.Dir(beside), filepath.FromSlash(path.Dir(in.link)), filepath.FromSlash(found.name))
	}
	if p.isLocal() && named != "" && isIt(named) {
		found.path = realPath(named)
	} else if !inLibrary(found.name) && found.text != "" {
		// The address says in which folder a development server's module lies.
		name := cmp.Or(plainName(resolve(resolve(in.of.url, in.link), source.Name)), found.name)
		same := p.tracer.search(name, 1, func(path string) bool { return p.tracer.read(path) == found.text })
		if found.path = only(same); same == nil {
			found.path = only(p.tracer.search(name, 2, isIt))
		}
	}
	if found.text == "" && found.path != "" {
		found.text = p.tracer.read(found.path)
	}
	return found
}

// originalNamed finds a file of which a development server gives only the name. Its text is empty if it is not found.
func (p Page) originalNamed(name string) original {
	found := original{name: plainName(name)}
	if !p.isLocal() {
		return found
	} else if filepath.IsAbs(found.name) && p.tracer.read(found.name) != "" {
		found.path = realPath(found.name)
	} else if !inLibrary(found.name) {
		found.path = only(p.tracer.search(found.name, 2, func(string) bool { return true }))
	}
	if found.path != "" {
		found.text = p.tracer.read(found.path)
	}
	return found
}

// isVersionOf reports whether a file still has most of the lines that it had.
func isVersionOf(before, now string) bool {
	if before == now {
		return true
	}
	lines, kept, all := map[string]bool{}, 0, 0
	for line := range strings.Lines(now) {
		lines[strings.TrimSpace(line)] = true
	}
	for line := range strings.Lines(before) {
		if line = strings.TrimSpace(line); len(line) > len("});") {
			if all++; lines[line] {
				kept++
			}
		}
	}
	return 2*kept > all
}

// positionIn gives the place of a byte in the file as it is now. It is zero if that line has changed or has a twin.
func (p Page) positionIn(file original, offset int) sourcemap.Position {
	at := sourcemap.PositionOf(file.text, offset)
	if file.path == "" || p.tracer.read(file.path) == file.text {
		return at
	}
	before, now := strings.Split(file.text, "\n"), strings.Split(p.tracer.read(file.path), "\n")
	line := before[at.Line-1]
	if slices.Equal(before[:at.Line], now[:min(at.Line, len(now))]) {
		return at
	}
	isOnce := func(lines []string) bool {
		first := slices.Index(lines, line)
		return first >= 0 && !slices.Contains(lines[first+1:], line)
	}
	if !isOnce(before) || !isOnce(now) {
		return sourcemap.Position{}
	}
	return sourcemap.Position{Line: slices.Index(now, line) + 1, Column: at.Column}
}

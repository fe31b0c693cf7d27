package localsite

import (
	"path/filepath"
	"slices"
	"strings"
)

// site is the part of the disk that one server offers.
type site struct {
	// top holds all that is served.
	top string
	// base is where root-relative URLs start. It lies below top when "../" reaches out of the site proper.
	base string
	// mount is the URL path of base, with a slash at each end. If it is empty, the URLs of pages start from top.
	mount string
}

// urlPath returns the path at which a visitor opens a file. For an index.html, that is its folder's.
func (s site) urlPath(path string) string {
	from, prefix := s.top, "/"
	if s.mount != "" && contains(s.base, path) {
		from, prefix = s.base, s.mount
	}
	name := strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(path, from)), "/")
	if filepath.Base(path) == IndexFile {
		name = strings.TrimSuffix(name, IndexFile)
	}
	return prefix + name
}

// fileName returns a URL's path as a relative one, unless that would leave the site.
func (s site) fileName(urlPath string) (string, bool) {
	if rest, mounted := strings.CutPrefix(urlPath, s.mount); mounted && s.mount != "" {
		urlPath = "/" + rest
	}
	name := filepath.Clean(filepath.FromSlash("./" + urlPath))
	if urlPath == "" || urlPath[len(urlPath)-1] == '/' {
		name = filepath.Join(name, IndexFile)
	}
	return name, filepath.IsLocal(name)
}

// candidates lists the files on which the answer to a request depends. While it is missing, a file may come to be in
// any folder that locate looks in.
func (s site) candidates(urlPath string, isNavigation bool) (paths []string) {
	path, ok := s.locate(urlPath)
	if !ok {
		return nil
	} else if isFile(path) {
		return []string{path}
	}
	name, _ := s.fileName(urlPath)
	for above := s.base; contains(s.top, above); above = filepath.Dir(above) {
		if paths = append(paths, filepath.Join(above, name)); isTop(above) {
			break
		}
	}
	if isNavigation && MayBeRoute(urlPath) {
		bare := strings.TrimSuffix(urlPath, "/")
		page, _, _ := s.navigate(urlPath)
		paths = slices.Concat(paths, []string{page}, s.candidates(bare+".html", false), s.candidates(bare+"/", false))
	}
	return paths
}

// locate returns the absolute path of the file that a URL's path stands for. The file need not exist.
func (s site) locate(urlPath string) (string, bool) {
	name, ok := s.fileName(urlPath)
	if !ok {
		return "", false
	}
	inBase, inTop := filepath.Join(s.base, name), filepath.Join(s.top, name)
	if s.mount != "" {
		// A browser drops each "../" that climbs above the root, so the file may lie in any folder up to top.
		for above := s.base; contains(s.top, above) && !isTop(above) && filepath.Base(name) != IndexFile; above = filepath.Dir(above) {
			if path := filepath.Join(above, name); isFile(path) {
				return path, true
			}
		}
		return inBase, true
	}
	// The page's own URL starts from top, and so do those of its neighbours.
	if s.base == s.top || contains(s.base, inTop) && isFile(inTop) || !isFile(inBase) {
		return inTop, true
	}
	return inBase, true
}

// navigate returns the file that a visitor gets at a URL's path, as a static host with a history fallback would
// choose it. If that is an app's index.html in place of a file, route is the rest of the path after the app's own.
func (s site) navigate(urlPath string) (path, route string, ok bool) {
	path, ok = s.locate(urlPath)
	if !ok || isFile(path) || !MayBeRoute(urlPath) {
		return path, "", ok
	}
	bare := strings.TrimSuffix(urlPath, "/")
	for _, ending := range []string{".html", "/"} {
		if page, ok := s.locate(bare + ending); ok && bare != "" && isFile(page) {
			return page, "", true
		}
	}
	for end := strings.LastIndexByte(bare, '/'); end >= 0; end = strings.LastIndexByte(bare[:end], '/') {
		folder := bare[:end+1]
		if index, ok := s.locate(folder); ok && s.urlPath(index) == folder && HasScript(index) {
			return index, urlPath[len(folder):], true
		}
	}
	return path, "", true
}

package localsite

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

// place checks a page, and returns its absolute path and the site that holds it. It calls missing with the assets
// that could lead to another site if they existed.
func place(file string, bounds Bounds, within Folders, missing func(path string)) (string, site, error) {
	if !within.Hold(file) {
		return "", site{}, fmt.Errorf("%q lies outside the folders that may be read", file)
	}
	root := bounds.Root
	source, err := readPage(file)
	if err != nil {
		return "", site{}, fmt.Errorf("%q %w", file, err)
	}
	path := absolute(file)
	if root == "" {
		where := guessSite(path, source, bounds.Folder, within, missing)
		if !contains(resolved(where.top), resolved(path)) {
			// The page is a link to somewhere else. That is allowed, since the user named it.
			path = resolved(path)
			where = guessSite(path, source, "", within, missing)
		}
		return path, where, nil
	}
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return "", site{}, fmt.Errorf("--root %q is not a folder: name the folder that holds the site", root)
	}
	top := absolute(root)
	if !contains(top, path) {
		top, path = resolved(top), resolved(path)
	}
	if !contains(resolved(top), resolved(path)) {
		return "", site{}, fmt.Errorf("%q lies outside --root %q: name a folder that holds the page, or leave --root out", file, root)
	}
	return path, site{top: top, base: top, mount: mountOf(top)}, nil
}

// readPage returns errors that are worded to follow the file's name.
func readPage(file string) ([]byte, error) {
	info, err := os.Stat(file)
	switch {
	case err != nil:
		return nil, whyUnreadable(err)
	case info.IsDir():
		return nil, errors.New("is a folder: name an HTML file in it")
	case !info.Mode().IsRegular():
		return nil, errors.New("is not a regular file: save the page as an .html file, and name that")
	}
	source, err := readStart(file)
	switch {
	case err != nil:
		return nil, whyUnreadable(err)
	case !isPage(file, source):
		return nil, errors.New("is not HTML: name an .html page, or a URL")
	}
	return source, nil
}

func whyUnreadable(err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return errors.New("does not exist: check the path, or write a URL with its http://")
	case errors.Is(err, fs.ErrPermission):
		return errors.New("cannot be read (permission denied): make it readable with chmod +r")
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot be read (%w): check the path and the disk", err)
}

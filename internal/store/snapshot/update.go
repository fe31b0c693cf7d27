package snapshot

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/store"
)

// Versions tell whether a target's files have been replaced since they were listed.
type Versions map[string]fs.FileInfo

// Versions lists the files of a target, which is named as it is stored.
func (s Store) Versions(target string) Versions {
	versions := Versions{}
	files, _ := os.ReadDir(s.folderOf(target))
	for _, file := range files {
		if info, err := file.Info(); err == nil {
			versions[file.Name()] = info
		}
	}
	return versions
}

func (v Versions) isOutdated(path string) bool {
	now, err := os.Stat(path)
	before := v[filepath.Base(path)]
	return err == nil && (before == nil || !before.ModTime().Equal(now.ModTime()) || before.Size() != now.Size())
}

// Update writes the cells' snapshots, and leaves the target's other files alone. Text from the page goes through rewrite.
// It writes none if that would undo another run's update, made since the versions were listed, or store a crash.
func (s Store) Update(target string, cells []Cell, before Versions, rewrite func(string) string) error {
	target = rewrite(target)
	return store.WithLock(s.folderOf(target), func() error {
		changed := map[string][]byte{}
		for _, cell := range cells {
			cell = cell.rewritten(rewrite)
			path, h := s.path(target, cell), heading{version, filepath.ToSlash(target), cell.state, cell.viewport.ID, cell.viewport.Width, cell.viewport.Height}
			content := append(store.Object(h, store.List("elements", cell.elements)), '\n')
			if present, _ := os.ReadFile(path); bytes.Equal(present, content) {
				continue
			} else if before.isOutdated(path) {
				return fmt.Errorf("its snapshots were not updated, since another run changed %s during this one: run this again", path)
			} else if err := checkNotCrashed(path, cell); err != nil {
				return err
			}
			changed[path] = content
		}
		for path, content := range changed {
			if err := store.Write(path, content); err != nil {
				return err
			}
		}
		return nil
	})
}

// errorIn names the first sign that the page has not rendered as it should.
func errorIn(notices []contract.Notice) string {
	for _, n := range notices {
		switch n.Kind {
		case contract.ScriptError, contract.LoggedError:
			return fmt.Sprintf("a script threw %q", n.Detail)
		case contract.RequestFailed, contract.ResourceFailed:
			if !slices.Contains(notices, contract.Notice{Kind: contract.SideScript, Subject: n.Subject}) {
				return fmt.Sprintf("the request for %.300s failed", n.Subject)
			}
		case contract.Redirected:
			return fmt.Sprintf("it led to %.300s", n.Subject)
		case contract.Unsettled:
			return n.Detail
		}
	}
	return ""
}

// checkNotCrashed needs both signs, since many working pages have an error, and a new design may have fewer elements.
func checkNotCrashed(path string, cell Cell) error {
	if cell.pageError == "" {
		return nil
	}
	if stored, _ := readSnapshot(path, cell); stored != nil && 2*len(cell.elements) < len(stored.Elements) {
		return fmt.Errorf("its snapshots were not updated, since it seems not to have rendered: %s, and it shows %d elements where its snapshot has %d; "+
			"fix that, or delete %s to accept it", cell.pageError, len(cell.elements), len(stored.Elements), filepath.Dir(path))
	}
	return nil
}

package watch

import (
	"crypto/sha256"
	"io"
	"io/fs"
	"os"
	"sync"
)

// version is a file as it was at one moment. The zero value is a missing file.
type version struct {
	info fs.FileInfo
	// sum tells a file that a build has only written again from one that it has changed.
	sum [sha256.Size]byte
}

// isUntouched reports whether nothing has written to the file since, as far as its metadata tells.
func (v version) isUntouched(path string) bool {
	now := regularFile(path)
	if now == nil || v.info == nil {
		return now == v.info
	}
	return os.SameFile(now, v.info) && now.Size() == v.info.Size() && now.ModTime().Equal(v.info.ModTime())
}

func regularFile(path string) fs.FileInfo {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return info
	}
	return nil
}

// versions reads a file once for all the pages that share it, and again only when it has been touched.
type versions struct{ known sync.Map }

func (v *versions) current(path string) version {
	if known, found := v.known.Load(path); found && known.(version).isUntouched(path) {
		return known.(version)
	}
	now := version{info: regularFile(path)}
	if now.info != nil {
		now.sum = sumOf(path)
	}
	v.known.Store(path, now)
	return now
}

// forget is for a file with an event, since two quick writes may leave the same metadata.
func (v *versions) forget(path string) { v.known.Delete(path) }

// sumOf is zero for a file that cannot be read, which to a page is as good as missing.
func sumOf(path string) (sum [sha256.Size]byte) {
	file, err := os.Open(path)
	if err != nil {
		return sum
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err == nil {
		hash.Sum(sum[:0])
	}
	return sum
}

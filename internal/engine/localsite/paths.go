package localsite

import (
	"os"
	"path/filepath"
)

// absolute starts from the real working folder, as the system does when it follows "..".
func absolute(path string) string {
	whole, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	if cwd, err := os.Getwd(); err == nil && whole == filepath.Join(cwd, path) && !filepath.IsAbs(path) {
		return filepath.Join(resolved(cwd), path)
	}
	return whole
}

// resolved follows symbolic links, and leaves a path that leads nowhere as it is.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// contains reports whether the path is the folder or is inside it, going by names alone.
func contains(folder, path string) bool {
	steps, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(steps)
}

func isTop(folder string) bool { return filepath.Dir(folder) == folder }

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

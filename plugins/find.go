package plugins

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const executablePrefix = "koder-renderer-"

// Command says how to start a renderer.
type Command struct {
	// Name is what errors call it.
	Name string
	Path string
	Args []string
}

// Find resolves a path, which is anything with a separator in it, or else the name of an executable
// koder-renderer-<name> on PATH.
func Find(nameOrPath string) (Command, error) {
	if nameOrPath == "" {
		return Command{}, errors.New("no renderer is named: give a name, or the path of its executable")
	}
	if strings.Contains(filepath.ToSlash(nameOrPath), "/") {
		return findPath(nameOrPath)
	}
	name := strings.TrimPrefix(nameOrPath, executablePrefix)
	path, err := exec.LookPath(executablePrefix + name)
	if err == nil {
		return Command{Name: name, Path: path}, nil
	}
	if info, err := os.Stat(nameOrPath); err == nil && !info.IsDir() {
		return Command{}, fmt.Errorf("unknown renderer %q: to run the file of that name, write ./%s", nameOrPath, nameOrPath)
	}
	return Command{}, fmt.Errorf("unknown renderer %q: put an executable %q on PATH, or give its path", name, executablePrefix+name)
}

func findPath(given string) (Command, error) {
	path, err := exec.LookPath(given)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return Command{}, fmt.Errorf("renderer %q %w", given, whyNotRunnable(given, err))
	}
	name := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(path), executablePrefix), ".exe")
	return Command{Name: name, Path: path}, nil
}

// whyNotRunnable says why the system cannot run a file. The text follows the renderer's name.
func whyNotRunnable(path string, refusal error) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("does not exist: check the path")
	case err == nil && info.IsDir():
		return errors.New("is a folder: give the path of its executable")
	case errors.Is(refusal, fs.ErrPermission):
		return errors.New("is not executable: allow it with chmod +x")
	case errors.Is(refusal, fs.ErrNotExist):
		return errors.New("needs an interpreter or loader that is missing: install the one that it names")
	}
	return fmt.Errorf("cannot be run (%w): check that it is a program for this system", refusal)
}

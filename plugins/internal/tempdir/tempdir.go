// Package tempdir gives a plugin temporary folders that outlive neither it nor its host. They lie in one folder that the host
// names, and whichever of the two is not killed removes that.
package tempdir

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"time"
)

// Variable holds the folder's path in the plugin's environment.
const Variable = "KODER_PLUGIN_TMPDIR"

// NewRoot names a folder for one plugin. It is made only when the plugin needs it. The name is short, since browsers put
// sockets below it.
func NewRoot() string {
	root, _ := filepath.Abs(filepath.Join(os.TempDir(), "koder-"+rand.Text()[:10]))
	return root
}

// Make is os.MkdirTemp in the plugin's folder, or in the usual place if there is no host.
func Make(prefix string) (string, error) {
	root := os.Getenv(Variable)
	if root == "" {
		return os.MkdirTemp("", "koder-"+prefix)
	} else if err := os.Mkdir(root, 0o700); err != nil && !os.IsExist(err) {
		return "", err
	}
	return os.MkdirTemp(root, prefix)
}

// Remove retries, since a browser's child processes write for a moment after it has exited.
func Remove(folder string) (err error) {
	for range 25 {
		if err = os.RemoveAll(folder); err == nil {
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	return err
}

package textfile_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/store/textfile"
)

const limit = 1 << 10

func read(t *testing.T, content string) (string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	text, err := textfile.Read(path, limit)
	return string(text), err
}

func TestAByteOrderMarkChoosesTheEncoding(t *testing.T) {
	for _, content := range []string{"é", "\xef\xbb\xbfé", "\xff\xfe\xe9\x00", "\xfe\xff\x00\xe9"} {
		if text, err := read(t, content); text != "é" || err != nil {
			t.Errorf("%q gave %q, %v", content, text, err)
		}
	}
}

func TestAFileMayReachTheLimitAndNotPassIt(t *testing.T) {
	if text, err := read(t, strings.Repeat("a", limit)); len(text) != limit || err != nil {
		t.Errorf("at the limit: %d bytes, %v", len(text), err)
	}
	if _, err := read(t, strings.Repeat("a", limit+1)); err == nil || !strings.Contains(err.Error(), "the limit of 1 KiB") {
		t.Errorf("past the limit: %v", err)
	}
}

func TestWhatIsNoFileIsNamedWithoutItsPath(t *testing.T) {
	folder := t.TempDir()
	for path, missing := range map[string]bool{folder: false, filepath.Join(folder, "none"): true} {
		_, err := textfile.Read(path, limit)
		if err == nil || errors.Is(err, fs.ErrNotExist) != missing || strings.Contains(err.Error(), folder) || !strings.HasSuffix(err.Error(), "check the path") {
			t.Errorf("%s gave %v", path, err)
		}
	}
}

func TestADeviceIsNoRegularFile(t *testing.T) {
	if _, err := textfile.ReadRegular(os.DevNull, limit); err == nil || !strings.Contains(err.Error(), "it is not a file") {
		t.Error(err)
	}
}

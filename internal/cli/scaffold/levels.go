package scaffold

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/moby/sys/atomicwriter"
	"github.com/pelletier/go-toml/v2"

	"github.com/koder-dev/koder-audit/internal/cli/config"
)

const contentErrors = `[audit.rules]
# Overlapping, clipped, spilled, covered and squashed content fails the run.
F = "error"
`

var errRaiseByHand = errors.New(`to fail on content (F) findings, add F = "error" under [audit.rules] in ` + config.DefaultFile)

// raiseContent makes content (F) an error in a module's koder.toml. A file that already has audit settings is left as it
// is, since runs that pass with them must still pass.
func raiseContent(dir string) (changed []string, err error) {
	path := filepath.Join(dir, config.DefaultFile)
	if !exists(dir, config.DefaultFile) {
		if err := create(path, contentErrors); err != nil {
			return nil, err
		}
		return []string{config.DefaultFile}, nil
	}
	content, err := os.ReadFile(path)
	text := string(content)
	var file struct {
		Audit *struct{ Rules map[string]any }
	}
	if err != nil || !utf8.ValidString(text) || toml.Unmarshal([]byte(strings.TrimPrefix(text, "\ufeff")), &file) != nil {
		return nil, errRaiseByHand
	}
	if file.Audit != nil {
		if file.Audit.Rules["F"] != nil || file.Audit.Rules["f"] != nil {
			return nil, nil
		}
		return nil, errRaiseByHand
	}
	added := "\n" + contentErrors
	if !strings.HasSuffix(text, "\n") {
		added = "\n" + added
	}
	if strings.Contains(text, "\r\n") {
		added = strings.ReplaceAll(added, "\n", "\r\n")
	}
	if err := rewrite(path, text+added); err != nil {
		return nil, fmt.Errorf("%w (%w)", errRaiseByHand, err)
	}
	return []string{config.DefaultFile}, nil
}

// rewrite keeps a file's permissions, and a link to it.
func rewrite(path, content string) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	return atomicwriter.WriteFile(path, []byte(content), info.Mode())
}

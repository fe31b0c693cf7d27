package config

import (
	"crypto/sha256"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/koder-dev/koder-audit/plugins"
)

// Pins holds the SHA-256 of each pinned plugin by its name, both in lower case.
type Pins map[string]string

// ReadPins reads only the pins. If path is empty, the default file may be missing.
func ReadPins(path string) (Pins, error) {
	f, err := Open(path)
	if err != nil {
		return nil, err
	}
	pins := f.pins()
	return pins, f.err
}

// Check refuses a plugin that is not the file that was pinned.
func (p Pins) Check(command plugins.Command) error {
	pin := p[strings.ToLower(command.Name)]
	if pin == "" {
		return nil
	}
	program, err := os.ReadFile(command.Path)
	if err != nil {
		return err
	}
	if digest := fmt.Sprintf("%x", sha256.Sum256(program)); digest != pin {
		return fmt.Errorf("%s has the SHA-256 %s, not the one pinned for %s: restore the file, or update the pin", command.Path, digest, command.Name)
	}
	return nil
}

var digestPattern = regexp.MustCompile(`^[0-9a-f]{64}$`)

func (f *File) pins() Pins {
	pins := Pins{}
	for _, v := range f.entries(f.audit.get("plugins")) {
		f.checkKeys(v, "sha256")
		f.require(v, `sha256 = "…"`, "sha256")
		name, digest := strings.TrimPrefix(strings.ToLower(v.key), "koder-renderer-"), v.get("sha256")
		if pins[name] = strings.ToLower(strings.TrimSpace(f.text(digest))); digest != nil && !digestPattern.MatchString(pins[name]) {
			f.fail(digest, "sha256 must be 64 hexadecimal digits, as sha256sum prints them")
		}
	}
	return pins
}

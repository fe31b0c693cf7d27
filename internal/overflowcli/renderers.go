package overflowcli

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/koder-dev/koder-audit/plugins"
)

const defaultRenderer = "chromium"

func findRenderer(name string, pins map[string]string) (plugins.Command, error) {
	if !strings.EqualFold(name, defaultRenderer) {
		command, err := plugins.Find(name)
		if err != nil {
			return command, err
		}
		return command, checkPin(command, pins[command.Name])
	}
	self, err := os.Executable()
	if err != nil {
		return plugins.Command{}, errors.Join(errors.New("cannot find this program's own file, to start it as the renderer"), err)
	}
	return plugins.Command{Name: defaultRenderer, Path: self, Args: []string{ServeCommand}}, nil
}

func checkPin(command plugins.Command, pin string) error {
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

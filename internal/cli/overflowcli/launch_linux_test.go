package overflowcli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/koder-dev/koder-audit/internal/browser/browserpath"
	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

const noUsableSandbox = `echo '[1:1:0102/070357.1:ERROR:bus.cc(408)] Failed to connect to the bus
[1:1:0102/070357.2:FATAL:zygote_host_impl_linux.cc(128)] No usable sandbox! See the docs.
#0 0x55d0c1 base::debug::CollectStackTrace()' >&2; exit 133`

func TestTheNextBrowserIsTriedAndTheSandboxIsNeverDroppedInSilence(t *testing.T) {
	installed, err := browserpath.Find("")
	if err != nil {
		t.Fatal(err)
	}
	// Root never has a sandbox, so it runs the command as nobody, from a folder that is open to all.
	folder := shortTempDir(t)
	self, _ := os.Executable()
	program, _ := os.ReadFile(self)
	install := func(name, content string) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	if install("audit", string(program)); os.Chmod(folder, 0o777) != nil {
		t.Fatal("cannot share the folder")
	}
	page := writeFile(t, filepath.Join(folder, "page.html"), head+tooWide)
	audit := func(flags ...string) clitest.Result {
		command := clitest.Command(append(flags, page, "--viewport", "phone-360", "--category", "A", "--fix-budget", "0", "--format", "json")...)
		command.Path, command.Dir = filepath.Join(folder, "audit"), folder
		command.Env = append(command.Env, "PATH="+folder, "HOME="+folder, "TMPDIR="+folder, "XDG_CACHE_HOME=", "PLAYWRIGHT_BROWSERS_PATH=")
		if os.Geteuid() == 0 {
			command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		return command.Finish()
	}
	start := fmt.Sprintf(`PATH=%q exec %q --no-sandbox "$@"`, os.Getenv("PATH"), installed)

	install("chromium", "#!/bin/sh\ncase \"$*\" in *--no-sandbox*) "+start+";; esac\n"+noUsableSandbox)
	install("microsoft-edge", "#!/bin/sh\necho 'error while loading shared libraries: libnss3.so' >&2; exit 127")
	failed := audit()
	for _, part := range []string{"chromium did not start (No usable sandbox! See the docs.)", "microsoft-edge did not start (error while loading", "--no-sandbox"} {
		if failed.Code != 2 || !strings.Contains(failed.Stderr, part) {
			t.Errorf("exit %d, and no %q in: %s", failed.Code, part, failed.Stderr)
		}
	}
	if result := audit("--no-sandbox"); !foundTooWide(result, page) {
		t.Errorf("with --no-sandbox: %s", result.Stderr)
	}
	install("google-chrome", "#!/bin/sh\n"+start)
	if result := audit(); !foundTooWide(result, page) {
		t.Errorf("with a second browser: %s", result.Stderr)
	}
	if left, _ := filepath.Glob(filepath.Join(folder, "koder-*")); len(left) > 0 {
		t.Errorf("%q are left", left)
	}

	var stderr strings.Builder
	command := clitest.Command(page, "--viewport", "desktop-1280")
	command.Stderr = &stderr
	if command.Finish(); strings.Contains(stderr.String(), "no sandbox") != (os.Geteuid() == 0) {
		t.Errorf("user %d is told: %s", os.Geteuid(), &stderr)
	}
}

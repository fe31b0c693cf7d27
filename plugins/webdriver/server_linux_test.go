//go:build webkit || geckodriver

package webdriver_test

import (
	"fmt"
	"net"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

func startDriver(t *testing.T, command []string) string {
	spare := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	spare.Close()
	driver := exec.Command(command[0], append(command[1:], fmt.Sprint("--port=", spare.Addr().(*net.TCPAddr).Port))...)
	driver.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := driver.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = syscall.Kill(-driver.Process.Pid, syscall.SIGTERM)
		_ = driver.Wait()
	})
	if !eventually(func() bool {
		connection, err := net.Dial("tcp", spare.Addr().String())
		return err == nil && connection.Close() == nil
	}) {
		t.Fatal("the driver never listened")
	}
	return "http://" + spare.Addr().String()
}

func TestAWebDriverServerProvidesTheBrowser(t *testing.T) {
	site := serve(t, routes{"/": page(head + `<p id=wide style="width: 400px">Too wide</p>`)})
	inEachEngine(t, func(t *testing.T, e *engine) {
		if e.driver == nil {
			t.Skip("its driver has a build tag of its own")
		}
		flags := []string{"--renderer", e.name, "--webdriver-url", startDriver(t, e.driver), "--viewport", "phone-360", "--viewport", "phone-412", "--jobs", "2", "--timeout", "5m", site}
		result := clitest.Audit(flags...)
		if len(result.Findings) != 1 || result.Findings[0].Element.ID != "wide" || strings.Join(clitest.Cells(result.Findings[0]), " ") != "phone-360 phone-360/url-bar" || len(result.Failures) > 0 {
			t.Errorf("%s%s", result.Stdout, result.Stderr)
		}
		// A driver has room for one session, so this also shows that the first has ended.
		if result := clitest.Audit(append(flags, "--offline")...); !strings.Contains(result.Stderr, "--offline cannot be enforced") {
			t.Errorf("%s%s", result.Stdout, result.Stderr)
		}
	})
}

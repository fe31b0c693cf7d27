package plugins

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestLaunchRefusesWhatIsNotARenderer(t *testing.T) {
	dir := t.TempDir()
	for want, command := range map[string]Command{
		`speaks protocol version "2", and this program speaks version 1`: self("print", "1|2|unix|"+dir+"|grpc|"),

		`is not a koder-audit plugin: it printed "usage: ls"`: self("print", "usage: ls"),
		`it printed "yyyy`:                           self("print", strings.Repeat("y", 10_000)),
		"does not offer gRPC":                        self("print", "1|1|unix|"+dir+"|netrpc|"),
		"offers a TLS certificate":                   self("print", "1|1|unix|"+dir+"|grpc|AAAA"),
		"does not answer at the address":             self("print", "1|1|unix|"+filepath.Join(dir, "none")+"|grpc|"),
		`exit status 3, after printing "no display"`: self("fail", "no display"),
		"does not exist":                             {Name: "fake", Path: filepath.Join(dir, "none")},
		"is a folder":                                {Name: "fake", Path: dir},
	} {
		_, err := Launch(t.Context(), command)
		wantError(t, err, want, nil)
		wantError(t, err, `renderer "fake" `, nil)
	}
}

func TestHandshakeMustNameThisMachine(t *testing.T) {
	must(t, checkHandshake("1|1|tcp|127.0.0.1:4000|grpc"))
	wantError(t, checkHandshake("1|1|tcp|192.0.2.1:4000|grpc"), "loopback", nil)
}

func TestHungBeforeTheHandshake(t *testing.T) {
	_, err := Launch(shortly(t, 100*time.Millisecond), self("hang"))
	wantError(t, err, `renderer "fake" printed no handshake`, context.DeadlineExceeded)
}

func TestARendererRunByHandSaysWhatItIs(t *testing.T) {
	output, err := exec.Command(self().Path, "renderer").CombinedOutput()
	if err == nil || !strings.Contains(string(output), "--renderer") {
		t.Errorf("it printed %q; error %v", output, err)
	}
}

func TestFind(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	t.Setenv("PATH", dir)
	file := "koder-renderer-tui"
	if filepath.Ext(self().Path) == ".exe" {
		file += ".exe"
	}
	must(t, os.WriteFile(file, nil, 0o755))
	must(t, os.WriteFile("notes", nil, 0o644))
	for _, given := range []string{"tui", "koder-renderer-tui", "./" + file} {
		if got, err := Find(given); err != nil || got.Name != "tui" || got.Path != filepath.Join(dir, file) {
			t.Errorf("%s gave %+v, %v", given, got, err)
		}
	}
	for given, want := range map[string]string{
		"": "no renderer is named", "gtk": `put an executable "koder-renderer-gtk" on PATH`, "notes": "write ./notes",
		"./none": "does not exist", "./notes": `renderer "./notes" `, dir: "is a folder",
	} {
		_, err := Find(given)
		wantError(t, err, want, nil)
	}
}

package config_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/cli/config"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
)

func decode(t *testing.T, text string, args ...string) (config.Config, *pflag.FlagSet, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	path := filepath.Join("my site", "koder.toml")
	if err := os.Mkdir("my site", 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	set.StringSlice("viewport", nil, "")
	set.Bool("offline", false, "")
	set.Bool("update-baseline", false, "")
	set.Int("jobs", 1, "")
	set.String("baseline", "", "a `file`")
	if err := set.Parse(args); err != nil {
		t.Fatal(err)
	}
	file, err := config.Open(path)
	if err != nil {
		return config.Config{}, set, err
	}
	c, err := file.Decode(set)
	return c, set, err
}

func TestVersion1ReadsTheSameHoweverItWasSaved(t *testing.T) {
	t.Setenv("PASSWORD", "hunter22\n")
	clean, err := os.ReadFile("testdata/version-1.toml")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{string(clean), "\ufeff" + strings.ReplaceAll(string(clean), "\n", "\r\n")} {
		c, set, err := decode(t, text, "--jobs", "7")
		if err != nil {
			t.Fatal(err)
		}
		state, kiosk := c.States[0], c.Viewports[len(c.Viewports)-1]
		got := []any{
			c.Targets, set.Lookup("viewport").Value.String(), set.Lookup("jobs").Value.String(), set.Lookup("baseline").Value.String(),
			c.Setup[0].Optional, state.Name, state.Viewports, state.Steps[0], state.Applies(targets.Named("http://a.test/app/x")), state.Applies(targets.Named("http://a.test/x")),
			c.Login.Steps[0].Value, c.Login.For("http://a.test").Headers, c.Allowed[0].Reference, kiosk.ID, kiosk.Height, c.Chrome[0].ID,
		}
		want := []any{
			[]string{filepath.Join("my site", "dist")}, "[phone-360,kiosk]", "7", filepath.Join("my site", "debt.json"),
			true, "drawer-open", []string{"phone"}, contract.Step{Action: contract.Click, Role: "button", Name: "Menu", Label: filepath.Join("my site", "koder.toml") + ":17: step 1"}, true, false,
			"hunter22", map[string]string{"Authorization": "Bearer hunter22"}, "UI-12", "kiosk", 1920, "island",
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestErrorsGiveTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"[audit]\nofline = true":                                                     `:2: unknown key "ofline" in audit: did you mean "offline"?`,
		"[audit]\nOffline = true":                                                    `did you mean "offline"?`,
		"[Audit]\noffline = true":                                                    `:1: unknown table [Audit]: did you mean [audit]?`,
		"offline = true":                                                             `:1: offline is outside [audit]`,
		"[audit]\n\noffline = 'perhaps'":                                             `:3: offline must be true or false`,
		"[audit]\njobs = [1, 2]":                                                     `:2: jobs takes one value`,
		"[audit]\njobs = 1\njobs = 2":                                                `this is not valid TOML`,
		"[audit]\nversion = 2\nnovelty = 1":                                          `:2: this is version 2`,
		"[audit]\nupdate-baseline = true":                                            `:2: update-baseline is for one run`,
		"[audit]\nsetup = [\n{clik = 'a'}]":                                          `:3: unknown key "clik" in setup: did you mean "click"?`,
		"[audit]\nsetup = [{fill = 'a'}]":                                            `:2: fill needs a value`,
		"[audit]\nbaseline = '${HOME}'":                                              `:2: baseline cannot hold ${HOME}`,
		"[audit]\ntargets = '${KODER_NONE}'":                                         `:2: the environment variable KODER_NONE is not set`,
		"[audit.states.open]\nsteps = []":                                            `:1: the state open has no steps`,
		"[audit.states.a]\nsteps = [{click = 'a'}]\nviewports = ['phones']":          `:3: unknown viewport "phones": did you mean "phone"?`,
		"[[audit.allow]]\nselector = '#chat'\nrule = 'viewport-overflow'":            `:1: allow needs allowed-by`,
		"[[audit.allow]]\nselector = 'a'\nrule = 'no-scrol'\nallowed-by = 'UI-1'":    `:3: unknown rule "no-scrol": did you mean "no-scroll"?`,
		"[audit]\nsetup = [{ click = { role = 'buton' }, optional = true }]":         `:2: unknown role "buton": did you mean "button"?`,
		"[audit]\nsetup = [{ click = { role = 'hamburger-icon' } }]":                 `:2: unknown role "hamburger-icon": use an ARIA role`,
		"[audit.rules]\nF = 'error'\nno-scrol = 'off'":                               `:3: unknown rule "no-scrol": did you mean "no-scroll"?`,
		"[audit.rules]\ncontent = 'error'":                                           `:2: unknown rule "content": for the category, write its letter, F`,
		"\ufeff[audit.rules]\r\nF = 'fatal'\r\n":                                     `:2: F cannot be set to "fatal": use error, warning or off`,
		"[audit.rules]\nF = false":                                                   `:2: F must be "error", "warning" or "off"`,
		"[audit.rules]\nF = 'off'\nf = 'error'":                                      `:3: F is set twice`,
		"[audit.rule]\nF = 'error'":                                                  `:1: unknown table [audit.rule]: did you mean [audit.rules]?`,
		"[audit]\nrules = ['F=error']":                                               `:2: rules must be a table`,
		"[audit]\nrule = ['F']":                                                      `:2: the rule F has no level`,
		"[[audit.allow]]\nselector = 'a'\nrule = []\nallowed-by = 'UI-1'":            `:1: allow needs a rule or a list of rules`,
		"[[audit.allow]]\nselector = 'a'\nallowed-by = 'UI-1'\nrule = [\n'A',\n'Z']": `:6: unknown rule "Z"`,
		"[audit.login]\nstorage-state = 'none.json'":                                 `:2: cannot read`,
		"[audit]\n#" + strings.Repeat("x", 1<<20):                                    `is larger than the limit of 256 KiB`,
	} {
		if _, _, err := decode(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}

func TestLevelsAndListsOfRulesIgnoreLetterCase(t *testing.T) {
	c, _, err := decode(t, `[audit]
rule = ["b=warning"]
rules = { f = "Error", No-Scroll = " OFF" }
allow = [
  { selector = "#chat", rule = ["Viewport-Overflow", "no-scroll", "no-scroll"], allowed-by = "UI-1" },
  { selector = "#ad", rules = ["d"], allowed-by = "UI-2" },
]`)
	if err != nil {
		t.Fatal(err)
	}
	levels := map[string]audits.Level{"B": audits.LevelWarning, "F": audits.LevelError, "no-scroll": audits.LevelOff}
	allowed := []audits.Allowance{
		{Selector: "#chat", Rule: "viewport-overflow", Reference: "UI-1"}, {Selector: "#chat", Rule: "no-scroll", Reference: "UI-1"},
		{Selector: "#ad", Rule: "decorative-collision", Reference: "UI-2"}, {Selector: "#ad", Rule: "unreferenced-exemption", Reference: "UI-2"},
	}
	if diff := cmp.Diff([]any{levels, allowed}, []any{c.Levels, c.Allowed}); diff != "" {
		t.Error(diff)
	}
}

func TestOtherToolsTablesAreIgnored(t *testing.T) {
	if _, _, err := decode(t, "name = 'shop'\n[ui]\nsurfaces = ['web']\n[deploy]\ntargets = ['eu']"); err != nil {
		t.Error(err)
	}
}

func TestNamesContainNoSecret(t *testing.T) {
	t.Setenv("PREVIEW", "https://pr-7.shop.test/")
	t.Setenv("NAME", "admin")
	c, _, err := decode(t, "[audit]\ntargets = '${PREVIEW}'\nsetup = [{fill = '#user', value = '${NAME}'}]")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"https://pr-7.shop.test/admin?as=admin": "${PREVIEW}/admin?as=[secret]",
		"http://ann:hunter22@a.test/@ann":       "http://a.test/@ann",
	} {
		if got := c.Conceal(name); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if hidden := c.Hidden([]string{"http://ann:hunter22@a.test/"}); !slices.Contains(hidden, "hunter22") || !slices.Contains(hidden, "admin") {
		t.Error(hidden)
	}
}

func TestStorageStateServesOnlyItsOwnOrigins(t *testing.T) {
	path := filepath.Join(t.TempDir(), "state.json")
	err := os.WriteFile(path, []byte(`{"cookies": [
		{"name": "ours", "value": "1", "domain": ".shop.test", "expires": -1}, {"name": "old", "value": "1", "domain": "www.shop.test", "expires": 5},
		{"name": "theirs", "value": "1", "domain": "hop.test", "expires": -1}],
		"origins": [{"origin": "https://www.shop.test", "localStorage": [{"name": "token", "value": "abcdefghij"}]}]}`), 0o600)
	var login config.Login
	if err != nil || login.ReadStorageState(path) != nil {
		t.Fatal("cannot make the storage state")
	}
	want := contract.Credentials{Cookies: []contract.Cookie{{Name: "ours", Value: "1"}}, LocalStorage: map[string]string{"token": "abcdefghij"}}
	if diff := cmp.Diff(want, login.For("https://www.shop.test")); diff != "" {
		t.Error(diff)
	}
	if err := login.CheckStorageState([]string{"https://other.test"}); err == nil {
		t.Error("a state that logs in to no target was accepted")
	}
}

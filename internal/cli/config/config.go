package config

import (
	"math"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/plan"
	"github.com/koder-dev/koder-audit/internal/report/spelling"
	"github.com/koder-dev/koder-audit/matrix"
)

// Config holds the settings of a file that are not flags.
type Config struct {
	Targets []string
	// Viewports are the standard viewports, with those of the file added or replacing them.
	Viewports       []matrix.Viewport
	Chrome          []plan.ChromeState
	Setup           []contract.Step
	States          []State
	Allowed         []audits.Allowance
	Levels          map[string]audits.Level
	Login           Login
	RendererOptions map[string]string
	Pins            Pins
	// SafeAreaSpec is nil unless the file names the document that static-vh points to.
	SafeAreaSpec *string
	// Secrets are the environment variables that the file used.
	Secrets []Secret
	// Selectors are those of the allowances and the steps.
	Selectors []plan.Selector
	// Places gives "file:line" for each flag that the file set.
	Places map[string]string
}

var ownKeys = []string{"version", "targets", "setup", "states", "viewports", "chrome", "allow", "rules", "rule", "login", "plugins", "renderer-options", safeAreaSpecKey}

// Decode reads the file, and sets each flag that it names and that the command line did not set.
func (f *File) Decode(set *pflag.FlagSet) (Config, error) {
	known := slices.Concat(ownKeys, flagKeys(set))
	f.checkTable(known)
	if v := f.audit.get("version"); f.number(v, 1, math.MaxInt32) > version {
		f.fail(v, "this is version %s of the format, and this program reads version %d: update it", v.text, version)
	}
	for _, key := range commandLineOnly {
		if v := f.audit.get(key); v != nil {
			f.fail(v, "%s is for one run, not for all: give it on the command line, as --%[1]s", key)
		}
	}
	f.checkKeys(f.audit, known...)
	c := Config{Viewports: f.viewports(), Chrome: f.chrome(), Allowed: f.allowances(), Levels: f.levels(), Pins: f.pins(), RendererOptions: map[string]string{}}
	for _, v := range items(f.audit.get("targets")) {
		target := strings.TrimSpace(f.secretText(v))
		if target == "" {
			f.fail(v, "a target is empty: give a URL, a file or a folder")
		}
		c.Targets = append(c.Targets, f.resolve(target))
	}
	for i := range f.secrets {
		f.secrets[i].inTarget = true
	}
	viewports := viewportNames(c.Viewports)
	c.Setup, c.States, c.Login = f.steps(f.audit.get("setup"), viewports), f.states(viewports), f.login(viewports)
	for _, v := range f.entries(f.audit.get("renderer-options")) {
		if !v.is(unstable.Table) {
			c.RendererOptions[v.key] = f.optionText(v)
			continue
		}
		for _, own := range v.children {
			c.RendererOptions[v.key+"."+own.key] = f.optionText(own)
		}
	}
	c.SafeAreaSpec, _ = f.SafeAreaSpec()
	c.Places = f.setFlags(set)
	c.Secrets, c.Selectors = f.secrets, f.selectors
	return c, f.err
}

const safeAreaSpecKey = "safe-area-spec"

// SafeAreaSpec reads the one setting that koder-css-audit shares. It is nil if the file does not have it.
func (f *File) SafeAreaSpec() (*string, error) {
	v := f.audit.get(safeAreaSpecKey)
	if v == nil {
		return nil, f.err
	}
	spec := strings.Join(strings.Fields(f.text(v)), " ")
	return &spec, f.err
}

// checkTable ignores other tools' tables, but reports audit settings that are in the wrong table.
func (f *File) checkTable(known []string) {
	for _, v := range f.root.children {
		switch {
		case v.key == "audit":
		case v.is(unstable.Table) && spelling.Nearest(v.key, []string{"audit"}) != "" && slices.ContainsFunc(v.children, func(v *value) bool { return slices.Contains(known, v.key) }):
			f.fail(v, "unknown table [%s]: did you mean [audit]?", v.key)
		case f.audit == nil && !v.is(unstable.Table) && v.key != "version" && slices.Contains(known, v.key):
			f.fail(v, "%s is outside [audit]: put a line [audit] above it", v.key)
		}
	}
}

func (f *File) optionText(v *value) string {
	if v.is(unstable.Integer) || v.is(unstable.Float) || v.is(unstable.Bool) {
		return v.text
	}
	return f.secretText(v)
}

package config

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/internal/report/format"
)

var (
	// These are not allowed in a file, where the flags that accept the current layout would make every run pass,
	// and --watch would keep CI from ending.
	commandLineOnly = []string{"config", "update-baseline", "allowed-by", "update-snapshots", "shard", "to", "fix", "watch"}
	secretFlags     = []string{"header", "cookie", "browser-url", "webdriver-url"}
	// A flag takes a path if its help says so, as in "write to this `file`".
	pathWords = []string{"file", "folder", "dir", "directory", "path"}
)

func flagKeys(set *pflag.FlagSet) (keys []string) {
	set.VisitAll(func(flag *pflag.Flag) {
		if flag.Name != "help" && !slices.Contains(commandLineOnly, flag.Name) {
			keys = append(keys, flag.Name)
		}
	})
	return keys
}

func (f *File) setFlags(set *pflag.FlagSet) (places map[string]string) {
	places = map[string]string{}
	// The file's output goes with the file's format. Otherwise --format json would overwrite report.html with JSON.
	formatReplaced := set.Changed("format") && f.audit.get("format") != nil
	for _, v := range f.entries(f.audit) {
		flag := set.Lookup(v.key)
		if flag == nil || flag.Changed || slices.Contains(ownKeys, v.key) || v.key == "output" && formatReplaced {
			continue
		}
		if _, repeats := flag.Value.(pflag.SliceValue); !repeats && v.is(unstable.Array) {
			f.fail(v, "%s takes one value, not a list", v.key)
		}
		for _, item := range items(v) {
			if err := set.Set(v.key, f.flagText(flag, item)); err != nil {
				f.fail(item, "%s", flagError(flag, err))
			}
		}
		places[v.key] = f.place(v)
	}
	return places
}

func flagError(flag *pflag.Flag, err error) string {
	switch flag.Value.Type() {
	case "bool":
		return flag.Name + " must be true or false"
	case "int":
		return flag.Name + " must be a whole number"
	case "float64":
		return flag.Name + " must be a number"
	}
	return err.Error()
}

// flagText writes a value as the command line would.
func (f *File) flagText(flag *pflag.Flag, v *value) string {
	word, _ := pflag.UnquoteUsage(flag)
	switch {
	case slices.Contains(secretFlags, flag.Name):
		return f.secretText(v)
	case flag.Name == "format":
		name, file, hasFile := strings.Cut(f.text(v), "=")
		if _, err := format.Parse(name, format.Patch); err != nil {
			f.fail(v, "%s", err)
		}
		if hasFile {
			return name + "=" + f.resolve(strings.TrimSpace(file))
		}
		return name
	case flag.Name == "renderer" || flag.Name == "browser":
		return f.program(f.text(v))
	case slices.Contains(pathWords, strings.ToLower(word)):
		return f.resolve(f.text(v))
	case v.is(unstable.Bool) && flag.Value.Type() == "bool", v.is(unstable.Integer), v.is(unstable.Float):
		return v.text
	}
	return f.text(v)
}

// program leaves a bare name to be looked up on PATH, and resolves a path so that it stays a path.
func (f *File) program(text string) string {
	if filepath.Base(text) == text || text == "" {
		return text
	}
	path := f.resolve(text)
	if filepath.Base(path) == path {
		return "." + string(filepath.Separator) + path
	}
	return path
}

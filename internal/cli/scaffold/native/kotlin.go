package native

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/moby/sys/atomicwriter"

	"github.com/koder-dev/koder-audit/matrix"
)

const (
	gradleScript  = "../../" + Folder + "/koder-layout.gradle"
	gradleCommand = `android/gradlew -p android :app:testDebugUnitTest --tests "koder.layout.*"`
)

var appliedPattern = regexp.MustCompile(`(?m)^[^/\n]*\bapply\b.*koder-layout\.gradle`)

// Kotlin is the suite for a module whose android/app is built with Compose.
func Kotlin() Suite {
	suite := Suite{
		Extension: "kt", Helpers: sourcesIn("kotlin"), AppFile: "App.kt", Spec: kotlinSpec, Wire: wireGradle,
		Command: gradleCommand, UpdateCommand: gradleCommand + " -PupdateSnapshots",
	}
	suite.App = suite.Helpers[suite.AppFile]
	delete(suite.Helpers, suite.AppFile)
	suite.Helpers["KoderMatrix.kt"] = "// The standard viewports. Written by koder-overflow-audit init.\npackage koder.layout\n\ninternal val matrixRows = listOf(\n" +
		matrixTable("    MatrixRow(%q, %d, %d, %q, listOf(\n%s    )),\n", "        MatrixCell(%q, %q, listOf(%g, %g, %g, %g), %gf),\n") + ")\n"
	return suite
}

func kotlinSpec(viewport matrix.Viewport, category matrix.Category) string {
	orientation := "port"
	if viewport.Landscape() {
		orientation = "land"
	}
	return fmt.Sprintf(`package koder.layout

import org.robolectric.annotation.Config

@Config(qualifiers = "w%ddp-h%ddp-%s-xhdpi")
class Layout_%s_%s : LayoutAudit(%q, %q)
`, viewport.Width, viewport.Height, orientation, strings.ReplaceAll(viewport.ID, "-", "_"), category, viewport.ID, category)
}

// wireGradle adds one line to the app's build file.
func wireGradle(moduleDir string) ([]string, error) {
	for _, build := range []struct{ file, line string }{
		{"android/app/build.gradle", "apply from: '" + gradleScript + "'"},
		{"android/app/build.gradle.kts", `apply(from = "` + gradleScript + `")`},
	} {
		switch changed, err := appendOnce(filepath.Join(moduleDir, build.file), build.line); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return nil, fmt.Errorf("cannot set up Gradle (%w): add the line %s to %s", err, build.line, build.file)
		case changed:
			return []string{build.file}, nil
		default:
			return nil, nil
		}
	}
	return nil, fmt.Errorf("%s has no build.gradle or build.gradle.kts: apply %s from the app's build file", filepath.Join(moduleDir, "android", "app"), gradleScript)
}

func appendOnce(path, line string) (changed bool, err error) {
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return false, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return false, err
	}
	content, err := os.ReadFile(path)
	if err != nil || appliedPattern.Match(content) {
		return false, err
	}
	newline := "\n"
	if bytes.Contains(content, []byte("\r\n")) {
		newline = "\r\n"
	}
	if !bytes.HasSuffix(content, []byte("\n")) {
		content = append(content, newline...)
	}
	return true, atomicwriter.WriteFile(path, append(content, newline+line+newline...), info.Mode())
}

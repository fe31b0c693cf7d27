// Package patch turns the tried fixes of a report into changes to the user's own files.
package patch

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Kind says whose a file is.
type Kind int

const (
	// Own is a file that the user writes by hand.
	Own Kind = iota
	// Generated is the output of a build, which would undo a change.
	Generated
	// Vendored is a library's file.
	Vendored
	// Elsewhere is a URL, or no file that can be read.
	Elsewhere
)

// Owner is the verdict on one file.
type Owner struct {
	Kind Kind
	// Reason is a clause such as "it is minified". It is empty for Own.
	Reason string
}

const (
	byteOrderMark = "\ufeff"
	maxFileBytes  = 16 << 20
)

var (
	vendorFolders = []string{
		"node_modules", "bower_components", "jspm_packages", "web_modules", "site-packages", "webjars", ".yarn",
		"vendor", "vendors", "_vendor", "vendored", "third_party", "third-party", "thirdparty",
	}
	buildFolders = []string{
		"dist", "build", "out", "_site", "_build", "_next", "_nuxt", "_astro", "storybook-static",
		".next", ".nuxt", ".output", ".svelte-kit", ".vite", ".angular", ".docusaurus", ".parcel-cache", ".cache",
	}
	urlPattern = regexp.MustCompile(`(?i)^[a-z][a-z0-9+.-]+://`)
)

// Ownership judges a file by its folder, its name and its content, after following symbolic links. Only the folders
// inside its project count, so a project may live anywhere. It reads the file on each call.
func Ownership(file string) Owner {
	if urlPattern.MatchString(file) {
		return Owner{Elsewhere, "it is a URL, not a file on this machine"}
	}
	resolved, err := realPath(file)
	info, statErr := os.Stat(resolved)
	if file == "" || err != nil || statErr != nil || !info.Mode().IsRegular() {
		return Owner{Elsewhere, "there is no such file"}
	}
	if info.Size() > maxFileBytes {
		return Owner{Generated, fmt.Sprintf("it is larger than %d MB", maxFileBytes>>20)}
	}
	if owner := judgePlace(resolved); owner.Kind != Own {
		return owner
	}
	content, err := os.ReadFile(resolved)
	if err != nil {
		return Owner{Elsewhere, "it cannot be read"}
	}
	return judgeContent(resolved, strings.TrimPrefix(string(content), byteOrderMark))
}

func judgePlace(file string) Owner {
	project := projectOf(file)
	relative, _ := pathFrom(project, file)
	folders := strings.Split(strings.ToLower(relative), "/")
	folders = folders[:len(folders)-1]
	// Nobody keeps a project in node_modules, wherever that is.
	if strings.Contains(filepath.ToSlash(file), "/node_modules/") {
		folders = append(folders, "node_modules")
	}
	if at := slices.IndexFunc(folders, func(folder string) bool { return slices.Contains(vendorFolders, folder) }); at >= 0 {
		return Owner{Vendored, "it is in the folder " + folders[at]}
	}
	for _, folder := range folders {
		// Below src, "build" is the name of a page or a component.
		if folder == "src" {
			break
		}
		if slices.Contains(buildFolders, folder) || strings.HasPrefix(folder, "dist-") {
			return Owner{Generated, "it is in the build folder " + folder}
		}
	}
	if isIgnored(project, relative) {
		return Owner{Generated, "git ignores it"}
	}
	return judgeName(file)
}

func extensionOf(file string) string { return strings.ToLower(filepath.Ext(file)) }

var (
	hexHash = regexp.MustCompile(`(?:^|[._-])([0-9a-f]{8,})(?:\.chunk|\.bundle)?$`)
	// Rollup's hash is eight characters of base64, and esbuild's eight of base32.
	shortHash = regexp.MustCompile(`[.-]([\w-]{8})$`)
	words     = regexp.MustCompile(`^(?:(?:[A-Z]?[a-z]{2,}|[A-Z]{2,3})[_-]?){1,3}[vV]?\d*$|^[a-z\d_-]+$|^[A-Z_-]+$`)
)

func judgeName(file string) Owner {
	extension := extensionOf(file)
	if !slices.Contains([]string{".css", ".js", ".mjs"}, extension) {
		return Owner{}
	}
	stem := strings.TrimSuffix(file, filepath.Ext(file))
	name := filepath.Base(stem)
	if lower := strings.ToLower(name); strings.HasSuffix(lower, ".min") || strings.HasSuffix(lower, "-min") {
		return Owner{Generated, "it is minified"}
	}
	hex, short := hexHash.FindStringSubmatch(name), shortHash.FindStringSubmatch(name)
	if hex != nil && strings.ContainsAny(hex[1], "abcdef") && strings.ContainsAny(hex[1], "0123456789") || short != nil && !words.MatchString(short[1]) {
		return Owner{Generated, "its name holds a build's hash"}
	}
	for _, language := range []string{".scss", ".sass", ".less", ".styl"} {
		if extension == ".css" && exists(stem+language) {
			return Owner{Generated, "it is compiled from " + name + language}
		}
	}
	return Owner{}
}

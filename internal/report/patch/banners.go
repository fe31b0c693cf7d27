package patch

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// banner matches the comments at the top of a file.
	banner          = regexp.MustCompile(`(?is)^(?:\s+|/\*.*?\*/|//[^\n]*|<!--.*?-->|<!doctype[^>]*>|@charset[^;]*;)*`)
	generatedNotice = regexp.MustCompile(`(?i)@generated|\bauto-?generated|\b(?:automatically|code|file is|file was) generated|\bgenerated (?:file|automatically)|[*/-]\s*generated (?:by|from|with)\b|\b(?:do not|don't) (?:edit|modify)\b(?:[^\w\n]*(?:\n|$|\*/|-->)|[.!:,]| this file| directly| by hand| manually)`)
	sourceMapLink   = regexp.MustCompile(`(?m)(?:/\*|^//)[#@] ?sourceMappingURL=`)
	tailwindOutput  = regexp.MustCompile(`! tailwindcss v\d|--tw-border-spacing-x: ?0|@property --tw-`)
	generatorTag    = regexp.MustCompile(`(?i)<meta\s+name=["']?generator\b`)
	libraryVersion  = regexp.MustCompile(`(?i)\bv\d+\.\d+|\b\d+\.\d+\.\d+\b`)
	libraryLicence  = regexp.MustCompile(`(?i)licen[cs]e|\bMIT\b`)
	styleElement    = regexp.MustCompile(`(?is)<style\b[^>]*>(.*?)</style`)
)

func judgeContent(file, text string) Owner {
	// The patterns end a line only at LF.
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	top, styles := banner.FindString(text), text
	isPage := slices.Contains(pageExtensions, extensionOf(file))
	if isPage {
		// A page may hold a minified script, or show a build's output as text, and still be written by hand.
		var blocks []string
		for _, match := range styleElement.FindAllStringSubmatch(text, -1) {
			blocks = append(blocks, match[1])
		}
		styles = strings.Join(blocks, "\n")
	}
	switch {
	case tailwindOutput.MatchString(styles):
		return Owner{Generated, "it is Tailwind's output"}
	// A WordPress theme must state its version and licence, and is the user's own.
	case !isPage && libraryVersion.MatchString(top) && libraryLicence.MatchString(top) && !strings.Contains(top, "Theme Name:"):
		return Owner{Vendored, "it starts with a library's version and licence"}
	case generatedNotice.MatchString(top) || isPage && generatorTag.MatchString(text):
		return Owner{Generated, "it says that it is generated"}
	case sourceMapLink.MatchString(styles):
		return Owner{Generated, "it has a source map, so a build made it"}
	case isMinified(styles):
		return Owner{Generated, "it is minified"}
	}
	return Owner{}
}

// isMinified reports whether most of a text is in long lines of many blocks. One pasted reset, or a long data: URL, is not enough.
func isMinified(text string) bool {
	const longLine, manyBlocks = 500, 5
	dense := 0
	for line := range strings.Lines(text) {
		if len(line) >= longLine && strings.Count(line, "}")-strings.Count(line, " }") >= manyBlocks {
			dense += len(line)
		}
	}
	return dense > len(text)/2
}

package localsite

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// IndexFile is the page that a folder's URL stands for.
const IndexFile = "index.html"

// MayBeRoute is false for a path that ends like a page's or an asset's file, which no history fallback answers.
func MayBeRoute(path string) bool { return typeByName(path) == "" }

// HasScript reports whether a file is a page that runs a script, and so may have a router.
func HasScript(file string) bool {
	script, _ := scanPage(file)
	return script
}

// IsAppShell reports whether a file is a page that leaves all of its text to its scripts.
func IsAppShell(file string) bool {
	script, text := scanPage(file)
	return script && !text
}

func scanPage(file string) (hasScript, hasText bool) {
	if !isFile(file) {
		return false, false
	}
	source, err := readStart(file)
	if err != nil {
		return false, false
	}
	unseen := false
	for tokens := html.NewTokenizer(bytes.NewReader(bytes.TrimPrefix(source, []byte("\uFEFF")))); !hasScript || !hasText; {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			break
		}
		token := tokens.Token()
		opens := kind == html.StartTagToken || kind == html.SelfClosingTagToken
		hasText = hasText || kind == html.TextToken && !unseen && strings.TrimSpace(token.Data) != ""
		hasScript = hasScript || opens && token.Data == "script" && !slices.ContainsFunc(token.Attr, isDataType)
		unseen = opens && slices.Contains([]string{"script", "style", "title", "noscript"}, token.Data)
	}
	return hasScript, hasText
}

// isDataType tells a block of data, such as JSON-LD, from code.
func isDataType(attribute html.Attribute) bool {
	return attribute.Key == "type" && strings.HasSuffix(strings.ToLower(attribute.Val), "json")
}

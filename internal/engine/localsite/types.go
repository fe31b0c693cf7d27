package localsite

import (
	"bytes"
	"net/http"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

const (
	htmlType   = "text/html"
	xhtmlType  = "application/xhtml+xml"
	cssType    = "text/css"
	scriptType = "text/javascript"
)

// assetTypes stands in for package mime, whose answers vary with the machine and force a charset on text.
var assetTypes = map[string]string{
	".html": htmlType, ".htm": htmlType, ".xhtml": xhtmlType, ".css": cssType,
	".js": scriptType, ".mjs": scriptType, ".cjs": scriptType, ".wasm": "application/wasm",
	".json": "application/json", ".webmanifest": "application/manifest+json", ".xml": "text/xml",
	".svg": "image/svg+xml", ".png": "image/png", ".apng": "image/apng", ".jpg": "image/jpeg", ".jpeg": "image/jpeg",
	".gif": "image/gif", ".webp": "image/webp", ".avif": "image/avif", ".bmp": "image/bmp", ".ico": "image/x-icon",
	".woff": "font/woff", ".woff2": "font/woff2", ".ttf": "font/ttf", ".otf": "font/otf", ".ttc": "font/collection",
	".eot": "application/vnd.ms-fontobject", ".pdf": "application/pdf", ".vtt": "text/vtt",
	".mp4": "video/mp4", ".webm": "video/webm", ".ogv": "video/ogg",
	".mp3": "audio/mpeg", ".ogg": "audio/ogg", ".wav": "audio/wav",
}

// typeByName is empty for a kind of file that pages do not load.
func typeByName(name string) string { return assetTypes[strings.ToLower(filepath.Ext(name))] }

// typeOf goes by the file's first bytes where its name says nothing.
func typeOf(name string, start []byte) string {
	if kind := typeByName(name); kind != "" {
		return kind
	}
	kind, _, _ := strings.Cut(http.DetectContentType(bytes.TrimPrefix(start, []byte("\uFEFF"))), ";")
	return kind
}

func isPage(name string, source []byte) bool {
	kind := typeOf(name, source)
	return (kind == htmlType || kind == xhtmlType) && !isBinary(source)
}

// isBinary does not go by magic numbers alone, since text can start with one, such as "BM".
func isBinary(source []byte) bool {
	return !strings.HasPrefix(http.DetectContentType(source), "text/") && bytes.IndexByte(source, 0) >= 0
}

// pageType names UTF-8 where a browser would detect it in a file on disk. Over HTTP it would assume a legacy
// encoding, and draw each accented letter as two.
func pageType(source []byte) string {
	if utf8.Valid(source) && !declaresCharset(source) {
		return htmlType + "; charset=utf-8"
	}
	return htmlType
}

func declaresCharset(source []byte) bool {
	for tokens := html.NewTokenizer(bytes.NewReader(source)); tokens.Next() != html.ErrorToken; {
		tag, more := tokens.TagName()
		if string(tag) == "body" {
			break
		}
		var isContentType, namesCharset bool
		for more && string(tag) == "meta" {
			var name, value []byte
			name, value, more = tokens.TagAttr()
			switch string(name) {
			case "charset":
				isContentType, namesCharset = true, len(value) > 0
			case "http-equiv":
				isContentType = isContentType || bytes.EqualFold(value, []byte("content-type"))
			case "content":
				namesCharset = namesCharset || bytes.Contains(bytes.ToLower(value), []byte("charset"))
			}
		}
		if isContentType && namesCharset {
			return true
		}
	}
	return false
}

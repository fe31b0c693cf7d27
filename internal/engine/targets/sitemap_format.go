package targets

import (
	"bytes"
	"compress/gzip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var errNoSitemap = errors.New("it is not a sitemap, which holds a <urlset>, a <sitemapindex>, or one address on each line: check the address")

type sitemapFile struct {
	XMLName  xml.Name
	Pages    []string `xml:"url>loc"`
	Sitemaps []string `xml:"sitemap>loc"`
}

// parseSitemap goes by the content alone, since servers send sitemaps under any name and type.
func parseSitemap(body []byte) (file sitemapFile, err error) {
	if unpacked, notPacked := gzip.NewReader(bytes.NewReader(body)); notPacked == nil {
		if body, err = readAtMost(unpacked); err != nil {
			return file, err
		}
	}
	if body, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), body); err != nil {
		return file, errNoSitemap
	}
	if bytes.HasPrefix(bytes.TrimSpace(body), []byte("<")) {
		return parseXMLSitemap(body)
	}
	return parseTextSitemap(string(body))
}

func parseXMLSitemap(body []byte) (file sitemapFile, err error) {
	decoder := xml.NewDecoder(bytes.NewReader(body))
	// Addresses are ASCII, whichever encoding is declared.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	err = decoder.Decode(&file)
	if root := file.XMLName.Local; root != "urlset" && root != "sitemapindex" {
		return file, errNoSitemap
	} else if err != nil {
		return file, fmt.Errorf("it is not a valid sitemap (%w): check how it is built", err)
	}
	return file, nil
}

// parseTextSitemap takes any text that is mostly addresses or paths for a sitemap, so that a bad line is named.
func parseTextSitemap(text string) (file sitemapFile, err error) {
	addresses := 0
	for line := range strings.FieldsFuncSeq(text, func(char rune) bool { return char == '\r' || char == '\n' }) {
		if line = strings.TrimSpace(line); line != "" {
			file.Pages = append(file.Pages, line)
		}
		if webAddress(line) != nil || strings.HasPrefix(line, "/") {
			addresses++
		}
	}
	if addresses == 0 || 2*addresses < len(file.Pages) {
		return file, errNoSitemap
	}
	// Two addresses on one line would parse as one, with a space in its path.
	if at := slices.IndexFunc(file.Pages, func(line string) bool { return secondAddress.MatchString(line) }); at >= 0 {
		return file, fmt.Errorf("it lists %.200q, which is more than one address: put each on a line of its own", file.Pages[at])
	}
	return file, nil
}

var secondAddress = regexp.MustCompile(`(?i)^https?://.*\shttps?://`)

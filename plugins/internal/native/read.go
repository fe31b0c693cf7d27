package native

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/store/textfile"
)

// maxDumpBytes is in bytes.
const maxDumpBytes = 64 << 20

// ReadFile gives a dump's text.
func ReadFile(path string) (string, error) {
	text, err := textfile.ReadRegular(path, maxDumpBytes)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", path, err)
	}
	return string(text), nil
}

// Tag is an XML element.
type Tag struct {
	Name       string
	Attributes map[string]string
	Line       int
	Children   []*Tag
}

// ErrForeign marks a file of another format.
var ErrForeign = errors.New("it is another kind of file")

// ParseXML reads the first element, whose name must start with one of the roots, and leaves what follows it.
func ParseXML(text string, roots ...string) (*Tag, error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	// The text has been decoded already, whatever it declares.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	var open []*Tag
	for count := 0; count < geometry.MaxNodes && len(open) < geometry.MaxDepth; {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		switch {
		case err != nil && len(open) == 0:
			return nil, ErrForeign
		case err != nil && int(decoder.InputOffset()) >= len(text):
			return nil, fmt.Errorf("it is cut short at line %d: take the dump again", line)
		case err != nil:
			return nil, fmt.Errorf("it is damaged (%w): take the dump again", err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			tag := &Tag{Name: token.Name.Local, Attributes: map[string]string{}, Line: line}
			for _, attribute := range token.Attr {
				tag.Attributes[attribute.Name.Local] = attribute.Value
			}
			if len(open) > 0 {
				open[len(open)-1].Children = append(open[len(open)-1].Children, tag)
			} else if !hasAnyPrefix(tag.Name, roots) {
				return nil, ErrForeign
			}
			open, count = append(open, tag), count+1
		case xml.EndElement:
			if len(open) == 1 {
				return open[0], nil
			}
			open = open[:len(open)-1]
		}
	}
	return nil, fmt.Errorf("it has more than %d elements, or is nested %d deep, which are the limits", geometry.MaxNodes, geometry.MaxDepth)
}

func hasAnyPrefix(text string, prefixes []string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

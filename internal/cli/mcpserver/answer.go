package mcpserver

import (
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/koder-dev/koder-audit/internal/report/display"
)

// maxLine bounds what a page's own text can add to an answer, in characters.
const maxLine = 500

// answer is one block of text, and then pictures. It has no structured content: given that, or a second block of
// text, some clients drop the rest.
type answer struct {
	text     strings.Builder
	pictures [][]byte
	failed   bool
}

// line keeps text from a page on its line, where it cannot pass for a verdict.
func (a *answer) line(format string, values ...any) {
	text := []rune(display.Plain(fmt.Sprintf(format, values...)))
	if len(text) > maxLine {
		text = append(text[:maxLine], '…')
	}
	a.text.WriteString(string(text) + "\n")
}

// detail leaves out a label that has no value.
func (a *answer) detail(label, value string) {
	if value != "" {
		a.line("  %s: %s", label, value)
	}
}

func (a *answer) gap() { a.text.WriteString("\n") }

func (a *answer) attach(png []byte, caption string) {
	a.pictures = append(a.pictures, png)
	a.line("  picture %d: %s", len(a.pictures), caption)
}

func (a *answer) result() *mcp.CallToolResult {
	result := &mcp.CallToolResult{IsError: a.failed, Content: []mcp.Content{&mcp.TextContent{Text: strings.TrimSpace(a.text.String())}}}
	for _, png := range a.pictures {
		result.Content = append(result.Content, &mcp.ImageContent{MIMEType: "image/png", Data: png})
	}
	return result
}

// firstFew joins some items, and counts the rest.
func firstFew(items []string, most int, separator string) string {
	if len(items) <= most {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s%sand %d more", strings.Join(items[:most], separator), separator, len(items)-most)
}

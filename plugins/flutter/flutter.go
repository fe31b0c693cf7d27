// Package flutter reads what debugDumpRenderTree and debugDumpSemanticsTree print.
package flutter

import (
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/plugins/internal/native"
)

// New returns the renderer.
func New() contract.Surface { return native.FromFiles("flutter", parse) }

// parse reads either kind of dump, from a log or on its own.
func parse(text string) (*native.Dump, error) {
	root, err := parseOutline(text)
	if err != nil {
		return nil, err
	}
	if root.kind == "SemanticsNode" {
		return readSemantics(root)
	}
	return readRenderTree(root)
}

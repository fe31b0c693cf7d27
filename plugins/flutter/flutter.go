// Package flutter reads what debugDumpRenderTree and debugDumpSemanticsTree print.
package flutter

import (
	"context"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/plugins/internal/native"
)

// New returns the renderer.
func New() contract.Surface {
	return &native.Surface{
		Name: "flutter", Capabilities: []contract.Capability{contract.UnclippedBounds}, Options: []string{native.DeviceOption, native.InsetsOption},
		Load: func(_ context.Context, path string, _ map[string]string) (*native.Dump, error) {
			text, err := native.ReadFile(path)
			if err != nil {
				return nil, err
			}
			return parse(text)
		},
	}
}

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

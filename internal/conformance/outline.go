package conformance

import (
	"cmp"
	"encoding/json"

	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
)

// outline is the little that the runner itself needs to know of an app.
type outline struct {
	AppName string
	Auth    struct{ MultiUser bool }
	Menu    []struct {
		Label, MapsTo string
		Roles         []string
	}
	Pages map[string]struct {
		Roles   []string
		Content []component
	}
	DataSources map[string]struct {
		URL       string
		Ownership struct{ OwnerField string }
	}
}

type component struct {
	Component string
	Tabs      []struct{ Content []component }
}

// readOutline ignores errors, since it is the renderer's job to refuse a malformed spec.
func readOutline(spec json.RawMessage) (app outline) {
	_ = json.Unmarshal(spec, &app)
	return app
}

// outlineOf reads the params of a call of mount.
func outlineOf(params json.RawMessage) outline {
	var mount struct{ Spec json.RawMessage }
	_ = json.Unmarshal(params, &mount)
	return readOutline(mount.Spec)
}

// positions gives the place in a page's content of each component that has a snapshot.
func (app outline) positions(page string) (positions []int) {
	for i, each := range app.Pages[page].Content {
		if driverwire.IsKind(each.Component) {
			positions = append(positions, i)
		}
	}
	return positions
}

func (app outline) table(source string) string { return cmp.Or(app.DataSources[source].URL, source) }

// isOwner reports whether a field of a source's rows holds a user's id.
func (app outline) isOwner(source, field string) bool {
	for id, each := range app.DataSources {
		if app.table(id) == app.table(source) && field == cmp.Or(each.Ownership.OwnerField, "_owner") {
			return true
		}
	}
	return false
}

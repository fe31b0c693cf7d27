package conformance

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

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
	Component, ID, RecordSource, DataSource, FromForm string
	Fields                                            []formField
	Tabs                                              []struct{ Content []component }
}

type formField struct {
	Name, Type, Default string
	OptionsFrom         *struct{}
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

// components has those of all pages and tabs.
func (app outline) components() (all []component) {
	for _, page := range app.Pages {
		all = append(all, page.Content...)
	}
	for i := 0; i < len(all); i++ {
		for _, tab := range all[i].Tabs {
			all = append(all, tab.Content...)
		}
	}
	return all
}

func (app outline) hasField(wanted func(formField) bool) bool {
	return slices.ContainsFunc(app.components(), func(c component) bool { return slices.ContainsFunc(c.Fields, wanted) })
}

func (app outline) holdsUsername(field string) bool {
	return app.Auth.MultiUser && app.hasField(func(f formField) bool {
		return f.Name == field && (f.Type == "user" || strings.EqualFold(f.Default, "CURRENT_USER.USERNAME"))
	})
}

func (app outline) hasCursor(form string) bool {
	return slices.ContainsFunc(app.components(), func(c component) bool { return c.ID == form && c.RecordSource != "" })
}

// detailsARow reports whether a detail shows one of a source's rows, and not a form.
func (app outline) detailsARow(source string) bool {
	return slices.ContainsFunc(app.components(), func(c component) bool { return c.Component == "detail" && c.DataSource == source && c.FromForm == "" })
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

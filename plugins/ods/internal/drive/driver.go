// Package drive makes a contract.Driver of anything that draws a tree of widgets, reads it back and takes input.
package drive

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/app"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/spec"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

// libraryVersion is that of the scenarios which these renderers pass.
const libraryVersion = 2

// Frontend is the part of a renderer that a user sees and operates. Its input methods return once the effect is drawn.
type Frontend interface {
	// Redraw follows a change that no input caused.
	Redraw(ctx context.Context) error
	// Read returns the widgets, as read back from the drawing.
	Read(ctx context.Context) (*ui.Node, error)
	Press(ctx context.Context, control *ui.Node) error
	// Type replaces the text of an input.
	Type(ctx context.Context, input *ui.Node, text string) error
	Drag(ctx context.Context, grip, column *ui.Node) error
}

// Driver goes to the host only for what no user does or sees: mounting, the clock, the seed and the stored rows.
type Driver struct {
	name     string
	host     *app.Host
	frontend Frontend
	mounted  *spec.App
	// declines says how prompts are answered, and prompts has the text of each so far.
	declines bool
	prompts  []string
}

// New takes the frontend that draws the host's app.
func New(name string, host *app.Host, frontend Frontend) *Driver {
	return &Driver{name: name, host: host, frontend: frontend}
}

// Capabilities implements contract.Driver.
func (d *Driver) Capabilities(context.Context) (contract.Support, error) {
	return contract.Support{Name: d.name, Tags: contract.AllTags(), SpecVersion: "^1.0.0", LibraryVersion: libraryVersion}, nil
}

// Mount implements contract.Driver. After a failure, nothing is mounted.
func (d *Driver) Mount(ctx context.Context, text json.RawMessage) (err error) {
	if d.mounted, err = spec.Parse(text); err == nil {
		err = d.Reset(ctx)
	}
	if err != nil {
		_ = d.Unmount(ctx)
	}
	return err
}

// Unmount implements contract.Driver. The drawing is left for the next mount to replace, so that this cannot fail.
func (d *Driver) Unmount(context.Context) error {
	d.mounted = nil
	d.host.Load(nil)
	return nil
}

// Reset implements contract.Driver.
func (d *Driver) Reset(ctx context.Context) error {
	if d.mounted == nil {
		return app.ErrNotMounted
	}
	d.host.Load(d.mounted)
	d.declines, d.prompts = false, nil
	return d.frontend.Redraw(ctx)
}

// SetClock implements contract.Driver.
func (d *Driver) SetClock(ctx context.Context, now time.Time) error {
	if d.host.SetClock(now); d.mounted == nil {
		return nil
	}
	return d.frontend.Redraw(ctx)
}

// SetSeed implements contract.Driver.
func (d *Driver) SetSeed(_ context.Context, seed int64) error {
	d.host.SetSeed(seed)
	return nil
}

// DataRows implements contract.Driver.
func (d *Driver) DataRows(_ context.Context, source string) ([]contract.Row, error) {
	return d.host.Stored(source)
}

// ThemeConfig implements contract.Driver.
func (d *Driver) ThemeConfig(context.Context) (contract.Theme, error) {
	if d.mounted == nil {
		return contract.Theme{}, app.ErrNotMounted
	}
	theme, overrides := d.mounted.Theme, map[string]string{}
	maps.Copy(overrides, theme.Overrides.Values)
	return contract.Theme{
		Base: theme.Base, Mode: theme.Mode, HeaderStyle: theme.HeaderStyle, Overrides: overrides, Logo: d.mounted.Logo, Favicon: d.mounted.Favicon,
	}, nil
}

func (d *Driver) read(ctx context.Context) (*ui.Node, error) {
	if d.mounted == nil {
		return nil, app.ErrNotMounted
	}
	screen, err := d.frontend.Read(ctx)
	if err == nil && len(screen.Shown(ui.Page)) == 0 {
		err = fmt.Errorf("%s has drawn no page", d.name)
	}
	return screen, err
}

// CheckTarget refuses what a reference renderer cannot show.
func CheckTarget(target contract.Target) error {
	if target.Location != contract.MountedApp {
		return fmt.Errorf("this renderer shows only the app that its driver has mounted, at %s", contract.MountedApp)
	}
	return nil
}

package contract

import (
	"context"
	"encoding/json"
	"time"
)

// Driver operates one declarative (ODS) app as a user would, and says what the user sees. Things are addressed by
// their names and labels in the app's spec, never by widget. Calls come one at a time, and each returns once the
// app is idle. Input aimed at something that the user cannot see or use has no effect, and with TagRefusals is an error.
//
// A method that belongs to a tag which the driver does not declare may return errors.ErrUnsupported. Further methods
// are in optional interfaces, such as ConfirmDriver.
type Driver interface {
	// Capabilities gives the same answer for the driver's whole life.
	Capabilities(ctx context.Context) (Support, error)
	// Mount returns once the app's first page is ready.
	Mount(ctx context.Context, spec json.RawMessage) error
	// Unmount is safe after any failure, and with nothing mounted.
	Unmount(ctx context.Context) error
	// Reset belongs to TagReset. It leaves the app as a new mount of the same spec would, seed data included.
	Reset(ctx context.Context) error

	// FillField needs formID only when the page shows several forms.
	FillField(ctx context.Context, fieldName string, value FieldValue, formID string) error
	// ClickButton counts the visible buttons with this label from 0.
	ClickButton(ctx context.Context, label string, occurrence int) error
	ClickRowAction(ctx context.Context, dataSource, rowID, actionLabel string) error
	ClickMenuItem(ctx context.Context, label string) error
	// ClickTab belongs to TagClickTab.
	ClickTab(ctx context.Context, label string) error
	// DragCard belongs to TagKanban.
	DragCard(ctx context.Context, dataSource, rowID, toStatus string) error

	CurrentPage(ctx context.Context) (Page, error)
	// PageContent lists the page's components in the order of its content, hidden ones included.
	PageContent(ctx context.Context) ([]Snapshot, error)
	// DataRows gives all that is stored, in any order, whatever lists filter or sort.
	DataRows(ctx context.Context, dataSource string) ([]Row, error)
	// FormValues gives what submitting the form now would send, and the results of its formulas.
	FormValues(ctx context.Context, formID string) (map[string]FieldValue, error)
	// LastMessage is nil if there has been none since the mount or reset.
	LastMessage(ctx context.Context) (*Message, error)
	// ThemeConfig belongs to TagTheme.
	ThemeConfig(ctx context.Context) (Theme, error)

	Login(ctx context.Context, email, password string) (bool, error)
	// Logout is harmless for a guest.
	Logout(ctx context.Context) error
	// RegisterUser does not log in. The id is empty when the app refuses.
	RegisterUser(ctx context.Context, account Account) (id string, err error)
	// CurrentUser is nil for a guest.
	CurrentUser(ctx context.Context) (*User, error)

	// SetClock and SetSeed pin the time and the generated ids. They may come before Mount, and outlast it.
	SetClock(ctx context.Context, now time.Time) error
	SetSeed(ctx context.Context, seed int64) error
}

// DebugDriver exposes a renderer's internal state for debugging. Scenarios cannot reach it.
type DebugDriver interface {
	DebugInspect(ctx context.Context) (json.RawMessage, error)
}

// MountedApp is the Target.Location at which a renderer that is both a Driver and a Surface shows the app as the
// driver has left it. Measuring changes nothing that the driver can observe. The node of each component on the
// page carries geometry.MarkComponent.
const MountedApp = "ods:mounted"

// Support says which apps a driver can be tested with.
type Support struct {
	Name string `json:"name,omitempty"`
	Tags []Tag  `json:"tags"`
	// SpecVersion is a semver range, such as "^1.0.0".
	SpecVersion string `json:"supportedSpecVersion"`
	// LibraryVersion is the version of the scenario library that the driver was written for, or zero for the first.
	// Scenarios from later versions are run and reported, but their failures do not fail the run.
	LibraryVersion int `json:"libraryVersion,omitzero"`
}

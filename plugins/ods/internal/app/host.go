// Package app runs an ODS app for either renderer. It gives out a tree of widgets, and changes only through their input.
package app

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/spec"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

// ErrNotMounted answers a call that needs an app.
var ErrNotMounted = errors.New("no app is mounted: call mount first")

// Host holds the mounted app, if there is one, and the clock and the seed, which outlast it.
type Host struct {
	mutex sync.Mutex
	clock *time.Time
	seed  int64
	// shuffle is empty unless Configure has set it.
	shuffle string
	app     *app
}

// app is all that a reset wipes.
type app struct {
	*spec.App
	host   *Host
	serial int
	tables map[string][]*row

	page string
	// tabs holds the active tab of each set on the page.
	tabs     map[*spec.Component]int
	lists    map[*spec.Component]*listState
	forms    map[string]*formState
	tourStep int
	message  *contract.Message
	// failure says why the last chain of actions broke.
	failure      string
	confirmation *confirmation

	accounts   []*account
	user       *account
	authDialog *authDialog
}

// Load mounts a spec afresh, or nothing if it is nil.
func (h *Host) Load(from *spec.App) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.app = nil; from == nil {
		return
	}
	h.app = &app{App: from, host: h, tables: map[string][]*row{}, forms: map[string]*formState{}}
	h.app.seedTables()
	h.app.open(h.app.startPage())
}

// Mounted reports whether there is an app.
func (h *Host) Mounted() bool {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.app != nil
}

// SetClock stops the clock at a moment.
func (h *Host) SetClock(now time.Time) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.clock = &now
}

// SetSeed decides the ids that are made from now on.
func (h *Host) SetSeed(seed int64) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.seed = seed
}

// View is what to draw now.
func (h *Host) View() *ui.Node {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.app.view()
}

// Handle gives input to a control. One that no longer shows takes none.
func (h *Host) Handle(id, value string) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for node, shows := range h.app.view().Walk() {
		if shows && node.ID == id && node.Do != nil {
			node.Do(value)
			return
		}
	}
}

// Stored returns copies of all the rows of a source, by ascending id.
func (h *Host) Stored(source string) ([]contract.Row, error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.app == nil {
		return nil, ErrNotMounted
	}
	table, err := h.app.tableOf(source)
	if err != nil {
		return nil, err
	}
	rows := []contract.Row{}
	for _, stored := range h.app.tables[table] {
		rows = append(rows, maps.Clone(stored.Values))
	}
	slices.SortFunc(rows, func(a, b contract.Row) int { return strings.Compare(a.ID(), b.ID()) })
	return rows, nil
}

func (a *app) now() time.Time {
	if a.host.clock != nil {
		return a.host.clock.UTC()
	}
	return time.Now().UTC()
}

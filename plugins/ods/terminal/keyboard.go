package terminal

import (
	"context"
	"fmt"
	"sync"

	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

// keyboard operates a console as a user does: it presses keys, and watches the grid and the cursor.
type keyboard struct {
	mutex   sync.Mutex
	console console
}

func (k *keyboard) Redraw(context.Context) error {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	k.console.redraw()
	return nil
}

func (k *keyboard) Read(context.Context) (*ui.Node, error) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	return k.console.root.readBack(k.console.root.sheet), nil
}

func (k *keyboard) Press(_ context.Context, control *ui.Node) error {
	return k.reach(control, keyTab, keyEnter)
}

func (k *keyboard) Type(_ context.Context, input *ui.Node, text string) error {
	return k.reach(input, keyTab, keyClear, keyPaste+key(text))
}

func (k *keyboard) Drag(ctx context.Context, grip, column *ui.Node) error {
	if err := k.Press(ctx, grip); err != nil {
		return err
	}
	return k.reach(column, keyRight, keyEnter)
}

// reach repeats one key until the cursor is on the node, and then presses the others.
func (k *keyboard) reach(node *ui.Node, by key, then ...key) error {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	for seen := map[string]bool{}; k.console.cursor != node.ID; {
		k.console.press(by)
		if seen[k.console.cursor] {
			return fmt.Errorf("no key leads to the %s %q", node.Role, node.Text)
		}
		seen[k.console.cursor] = true
	}
	for _, next := range then {
		k.console.press(next)
	}
	return nil
}

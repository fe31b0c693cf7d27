package drive

import (
	"context"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

// CurrentUser implements contract.Driver.
func (d *Driver) CurrentUser(ctx context.Context) (*contract.User, error) {
	screen, err := d.read(ctx)
	bar := screen.First(ui.Account)
	if err != nil || bar == nil || bar.Name == "" {
		return nil, err
	}
	user := &contract.User{ID: bar.Name, Email: bar.First(ui.Value, "email").Says(), DisplayName: bar.First(ui.Value, "name").Says()}
	for _, role := range named(bar.Shown(ui.Label), "role") {
		user.Roles = append(user.Roles, role.Text)
	}
	return user, nil
}

// Login implements contract.Driver.
func (d *Driver) Login(ctx context.Context, email, password string) (bool, error) {
	offered, left, err := d.submitDialog(ctx, "login", map[string]string{"email": email, "password": password})
	return err == nil && offered && left == nil, err
}

// RegisterUser implements contract.Driver.
func (d *Driver) RegisterUser(ctx context.Context, user contract.Account) (string, error) {
	_, left, err := d.submitDialog(ctx, "register", map[string]string{"email": user.Email, "password": user.Password, "name": user.DisplayName, "role": user.Role})
	return left.First(ui.Value, "id").Says(), err
}

// Logout implements contract.Driver.
func (d *Driver) Logout(ctx context.Context) error {
	_, err := d.pressIfShown(ctx, ui.Account, "logout")
	return err
}

func (d *Driver) pressIfShown(ctx context.Context, holder ui.Role, link string) (bool, error) {
	screen, err := d.read(ctx)
	links := named(within(screen.Shown(holder), ui.Link), link)
	if err != nil || len(links) == 0 {
		return false, err
	}
	return true, d.frontend.Press(ctx, links[0])
}

// submitDialog opens a dialog of the account bar, fills it in and submits it. If it stays open, it is returned and closed.
func (d *Driver) submitDialog(ctx context.Context, purpose string, answers map[string]string) (offered bool, left *ui.Node, err error) {
	if offered, err = d.pressIfShown(ctx, ui.Account, purpose); err != nil || !offered {
		return offered, nil, err
	}
	defer func() {
		if _, closing := d.pressIfShown(ctx, ui.Dialog, "close"); err == nil {
			err = closing
		}
	}()
	screen, err := d.read(ctx)
	for _, field := range screen.First(ui.Dialog, purpose).Shown(ui.Field) {
		if err == nil && answers[field.Name] != "" {
			err = d.fill(ctx, field, answers[field.Name])
		}
	}
	if err == nil {
		err = d.click(ctx, purpose+" dialog", func(screen *ui.Node) []*ui.Node { return named(within(screen.Shown(ui.Dialog), ui.Link), "ok") })
	}
	if err == nil {
		screen, err = d.read(ctx)
	}
	return true, screen.First(ui.Dialog, purpose), err
}

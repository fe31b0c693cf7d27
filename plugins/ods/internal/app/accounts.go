package app

import (
	"cmp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

// account lives only in memory, and only until the next reset.
type account struct {
	id, email, password, name string
	roles                     []string
}

// authDialog is the open dialog for logging in or registering.
type authDialog struct {
	purpose string
	typed   map[string]string
	refusal string
	// registered is the id of the account that was made.
	registered string
}

func localPart(email string) string {
	name, _, _ := strings.Cut(email, "@")
	return name
}

func (a *app) hasRole(role string) bool {
	if a.user == nil {
		return strings.EqualFold(role, "guest")
	}
	return slices.ContainsFunc(a.user.roles, func(held string) bool { return strings.EqualFold(held, role) })
}

func (a *app) admits(roles []string) bool {
	return !a.Auth.MultiUser || len(roles) == 0 || a.hasRole("admin") || slices.ContainsFunc(roles, a.hasRole)
}

func (a *app) accountOf(email string) *account {
	for _, known := range a.accounts {
		if strings.EqualFold(known.email, email) {
			return known
		}
	}
	return nil
}

func (a *app) setUser(user *account) {
	a.user, a.authDialog = user, nil
	if !a.admits(a.Pages.Values[a.page].Roles) {
		a.open(a.startPage())
	}
}

func (a *app) logIn() {
	if user := a.accountOf(a.authDialog.typed["email"]); user != nil && user.password == a.authDialog.typed["password"] {
		a.setUser(user)
	} else {
		a.authDialog.refusal = "The email or the password is wrong"
	}
}

func (a *app) register() {
	switch typed := a.authDialog.typed; {
	case !emailPattern.MatchString(typed["email"]) || typed["password"] == "":
		a.authDialog.refusal = "Enter an email address and a password"
	case a.accountOf(typed["email"]) != nil:
		a.authDialog.refusal = "This email has an account already"
	default:
		roles := []string{cmp.Or(typed["role"], a.Auth.DefaultRole)}
		if !strings.EqualFold(roles[0], "guest") && !strings.EqualFold(roles[0], "user") {
			roles = append(roles, "user")
		}
		user := &account{a.newID(), typed["email"], typed["password"], cmp.Or(typed["name"], localPart(typed["email"])), roles}
		a.accounts, a.authDialog.registered = append(a.accounts, user), user.id
	}
}

func (a *app) accountView() *ui.Node {
	if !a.Auth.MultiUser {
		return nil
	}
	bar := ui.New(ui.Account, "")
	if a.user != nil {
		bar.Name = a.user.id
		bar.Add(ui.Leaf(ui.Value, "name", a.user.name), ui.Leaf(ui.Value, "email", a.user.email))
		for _, role := range a.user.roles {
			bar.Add(ui.Leaf(ui.Label, "role", role))
		}
		bar.Add(ui.Control(ui.Link, "logout", "Log out", func() { a.setUser(nil) }))
	}
	opener := func(purpose, label string) *ui.Node {
		return ui.Control(ui.Link, purpose, label, func() { a.authDialog = &authDialog{purpose: purpose, typed: map[string]string{}} })
	}
	// Without self-registration, the same dialog serves as an administrator's, since a driver has no other way to add users.
	registering := map[bool]string{true: "Sign up", false: "Add user"}[a.Auth.SelfRegistration]
	return bar.Add(opener("login", "Log in"), opener("register", registering))
}

func (a *app) authDialogView() *ui.Node {
	if a.authDialog == nil {
		return nil
	}
	dialog, leave := ui.New(ui.Dialog, a.authDialog.purpose), ui.Control(ui.Link, "close", "Close", func() { a.authDialog = nil })
	if a.authDialog.registered != "" {
		return dialog.Add(ui.New(ui.Pair, "", ui.Leaf(ui.Label, "", "New user"), ui.Leaf(ui.Value, "id", a.authDialog.registered)), ui.New(ui.Line, "", leave))
	}
	ask := func(name, kind, label string) {
		input := &ui.Node{Role: ui.Input, Name: kind, Text: a.authDialog.typed[name], Do: func(text string) { a.authDialog.typed[name] = text }}
		dialog.Add(labelledField(name, "", label, input))
	}
	ask("email", "email", "Email")
	ask("password", "password", "Password")
	send := ui.Control(ui.Link, "ok", "Log in", a.logIn)
	if a.authDialog.purpose == "register" {
		ask("name", "text", "Display name")
		ask("role", "text", "Role")
		send = ui.Control(ui.Link, "ok", "Register", a.register)
	}
	return dialog.Add(alert(a.authDialog.refusal), ui.New(ui.Line, "", send, leave))
}

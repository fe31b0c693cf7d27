package scenarios

import (
	"context"
	"encoding/json"
	"time"

	"github.com/koder-dev/koder-audit/contract"
)

// user operates an app for a scenario. Each method ends the scenario when its call fails, so scenarios read as plain steps.
type user struct {
	ctx    context.Context
	driver contract.Driver
	spec   func() json.RawMessage
}

// abort carries a scenario's failure up to run, as a panic.
type abort struct{ error }

func (u *user) run(steps func(*user)) (err error) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case abort:
			err = value.error
		default:
			panic(value)
		}
	}()
	steps(u)
	return nil
}

func check(err error) {
	if err != nil {
		panic(abort{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func (u *user) fill(field string, value contract.FieldValue) { u.fillIn("", field, value) }

func (u *user) fillIn(form, field string, value contract.FieldValue) {
	check(u.driver.FillField(u.ctx, field, value, form))
}

func (u *user) click(label string)       { u.clickNth(label, 0) }
func (u *user) clickNth(l string, n int) { check(u.driver.ClickButton(u.ctx, l, n)) }
func (u *user) menu(label string)        { check(u.driver.ClickMenuItem(u.ctx, label)) }
func (u *user) tab(label string)         { check(u.driver.ClickTab(u.ctx, label)) }
func (u *user) reset()                   { check(u.driver.Reset(u.ctx)) }
func (u *user) logout()                  { check(u.driver.Logout(u.ctx)) }

func (u *user) rowAction(source, id, label string) {
	check(u.driver.ClickRowAction(u.ctx, source, id, label))
}

func (u *user) setClock(timestamp string) {
	check(u.driver.SetClock(u.ctx, must(time.Parse(time.RFC3339, timestamp))))
}

// add saves one row for each title.
func (u *user) add(titles ...string) {
	for _, title := range titles {
		u.fill("title", title)
		u.click("Save")
	}
}

func (u *user) remount(seed int64) {
	check(u.driver.Unmount(u.ctx))
	check(u.driver.SetSeed(u.ctx, seed))
	check(u.driver.Mount(u.ctx, u.spec()))
}

const password = "tide-table-42"

// register makes the account NAME@example.com, and returns its id.
func (u *user) register(name, role string) string {
	id := must(u.driver.RegisterUser(u.ctx, contract.Account{Email: name + "@example.com", Password: password, Role: role}))
	want("whether registering gave an id", true, id != "")
	return id
}

func (u *user) login(name string) {
	want("whether the login succeeded", true, must(u.driver.Login(u.ctx, name+"@example.com", password)))
}

// loginAsNew logs in as a new user, and returns the id.
func (u *user) loginAsNew(name, role string) string {
	u.logout()
	id := u.register(name, role)
	u.login(name)
	return id
}

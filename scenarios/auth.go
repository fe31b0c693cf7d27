package scenarios

import (
	"slices"

	"github.com/koder-dev/koder-audit/contract"
)

// withAccounts adds the tags without which a scenario could not make a user.
func withAccounts(tags ...contract.Tag) []contract.Tag {
	return append([]contract.Tag{contract.TagMultiUser, contract.TagSelfRegistration}, tags...)
}

func (u *user) wantGuest() { want("the current user", nil, u.current()) }

func (u *user) wantUser(id, email, displayName string, roles ...string) {
	actual := u.current()
	if actual != nil {
		slices.Sort(actual.Roles)
	}
	want("the current user", &contract.User{ID: id, Email: email, DisplayName: displayName, Roles: roles}, actual)
}

var ida = contract.Account{Email: "ida@example.com", Password: password, DisplayName: "Ida Berg"}

func accounts() []Scenario {
	return []Scenario{
		on("club", "auth/starts-with-a-guest", func(u *user) {
			u.wantGuest()
			u.logout()
			u.wantGuest()
			want("whether an unknown user could log in", false, must(u.driver.Login(u.ctx, ida.Email, password)))
		}, contract.TagMultiUser),
		on("club", "auth/register-login-logout", func(u *user) {
			id := must(u.driver.RegisterUser(u.ctx, ida))
			u.wantGuest()
			u.login("ida")
			u.wantUser(id, ida.Email, "Ida Berg", "user")
			u.logout()
			u.wantGuest()
		}, withAccounts()...),
		on("club", "auth/refuses-a-wrong-password", func(u *user) {
			u.register("ida", "")
			want("whether the wrong password was taken", false, must(u.driver.Login(u.ctx, ida.Email, "low-water-17")))
			u.wantGuest()
			u.login("ida")
		}, withAccounts()...),
		on("club", "auth/refuses-a-second-account-for-one-email", func(u *user) {
			id := u.register("ida", "")
			want("the id of the second account", "", must(u.driver.RegisterUser(u.ctx, contract.Account{Email: ida.Email, Password: "low-water-17"})))
			u.login("ida")
			u.wantUser(id, ida.Email, "ida", "user")
		}, withAccounts()...),
		on("lobby", "auth/gives-the-default-role", func(u *user) {
			u.wantPage("lobby", "Lobby")
			u.wantUser(u.loginAsNew("omar", ""), "omar@example.com", "omar", "coach", "user")
			u.wantUser(u.loginAsNew("root", "admin"), "root@example.com", "root", "admin", "user")
		}, withAccounts()...),
		on("lobby", "auth/defaults-follow-the-user", func(u *user) {
			blank := values{"name": "", "shown": "", "email": "", "body": ""}
			u.wantForm("slip", blank)
			must(u.driver.RegisterUser(u.ctx, ida))
			u.login("ida")
			u.wantFields(values{"name": "Ida Berg", "shown": "Ida Berg", "email": ida.Email, "body": ""})
			u.logout()
			u.wantForm("slip", blank)
		}, withAccounts()...),
		on("club", "reset/forgets-the-users", func(u *user) {
			u.loginAsNew("ida", "")
			u.reset()
			u.wantGuest()
			want("whether a user from before the reset could log in", false, must(u.driver.Login(u.ctx, ida.Email, password)))
		}, withAccounts()...),
	}
}

func roles() []Scenario {
	return []Scenario{
		on("club", "roles/gate-components", func(u *user) {
			u.wantVisible(true, false, false, false, true, true)
			u.loginAsNew("ida", "")
			u.wantVisible(true, true, false, false, true, true)
			wantRefusal("clicking a button that is for admins", u.driver.ClickButton(u.ctx, "Close the club", 0))
			u.loginAsNew("omar", "coach")
			u.wantVisible(true, true, true, false, true, true)
		}, withAccounts()...),
		on("club", "roles/admit-admins-everywhere", func(u *user) {
			u.loginAsNew("root", "admin")
			u.wantVisible(true, true, true, true, true, true)
			u.menu("Office")
			u.wantPage("office", "Office")
		}, withAccounts()...),
		on("club", "roles/gate-pages-and-menu-items", func(u *user) {
			u.loginAsNew("ida", "")
			wantRefusal("clicking a menu item that is for coaches", u.driver.ClickMenuItem(u.ctx, "Office"))
			u.click("To the office")
			u.wantPage("home", "Club")
			u.loginAsNew("omar", "coach")
			u.click("To the office")
			u.wantPage("office", "Office")
		}, withAccounts(contract.TagNavigate)...),
		on("club", "roles/gate-columns", func(u *user) {
			want("the columns that a guest sees", []string{"name"}, u.list(0).ColumnFields)
			u.loginAsNew("omar", "coach")
			want("the columns that a coach sees", []string{"name", "phone"}, u.list(0).ColumnFields)
		}, withAccounts()...),
		on("roster", "roles/gate-row-actions", func(u *user) {
			id := u.only("members").ID()
			u.loginAsNew("ida", "")
			wantRefusal("clicking a row action that is for coaches", u.driver.ClickRowAction(u.ctx, "members", id, "Expel"))
			u.loginAsNew("omar", "coach")
			u.rowAction("members", id, "Expel")
			u.wantStored("members", "name")
		}, withAccounts(contract.TagRowActions, contract.TagDelete)...),
		on("openclub", "roles/do-nothing-without-multi-user", func(u *user) {
			u.wantVisible(true, true, true, true, true, true)
			u.menu("Office")
			u.wantPage("office", "Office")
		}),
	}
}

// The lists of the diary.
const (
	ownEntries = iota
	ownSecrets
	allEntries
)

func ownership() []Scenario {
	tags := withAccounts(contract.TagOwnership, contract.TagSubmit)
	return []Scenario{
		on("diary", "ownership/users-see-their-own-rows", func(u *user) {
			first := u.loginAsNew("ida", "")
			u.add("Rowed", "Swam")
			second := u.loginAsNew("omar", "")
			u.add("Sailed")
			u.wantListed(ownEntries, "title", "Sailed")
			u.logout()
			u.login("ida")
			u.wantListed(ownEntries, "title", "Rowed", "Swam")
			u.wantStored("entries", "_owner", first, first, second)
		}, tags...),
		on("diary", "ownership/guests-see-no-owned-rows", func(u *user) {
			u.loginAsNew("ida", "")
			u.add("Rowed")
			u.logout()
			u.wantListed(ownEntries, "title")
			u.wantListed(allEntries, "title", "Rowed")
		}, tags...),
		on("diary", "ownership/admins-see-all-under-the-override", func(u *user) {
			author := u.loginAsNew("ida", "")
			u.add("Rowed")
			u.fill("title", "Capsized")
			u.click("Confide")
			u.wantListed(ownSecrets, "title", "Capsized")
			u.wantStored("secrets", "author", author)
			u.loginAsNew("root", "admin")
			u.wantListed(ownEntries, "title", "Rowed")
			u.wantListed(ownSecrets, "title")
		}, tags...),
		on("diary", "ownership/aggregates-count-only-what-is-seen", func(u *user) {
			u.loginAsNew("ida", "")
			u.add("Rowed", "Swam")
			u.loginAsNew("omar", "")
			u.add("Sailed")
			want("the text", "1 entries", nth[contract.TextSnapshot](u, 0).Content)
		}, withAccounts(contract.TagOwnership, contract.TagSubmit, contract.TagSummary)...),
	}
}

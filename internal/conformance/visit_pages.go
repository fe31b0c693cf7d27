package conformance

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
	"github.com/koder-dev/koder-audit/scenarios"
)

// VisitAllPages is the scenario that opens each page of an app's menu and each tab on it, as a guest and then as an admin.
func VisitAllPages(name string, spec json.RawMessage) scenarios.Scenario {
	app := readOutline(spec)
	return scenarios.Scenario{
		Name: name, Spec: func() json.RawMessage { return spec }, Capabilities: app.tags(),
		Run: func(ctx context.Context, driver contract.Driver) error {
			t := pageWalk{app: app, driver: driver, reached: make([]bool, len(app.Menu)), unreachable: map[string]bool{}}
			return t.withUnreachable(t.run(ctx))
		},
	}
}

// tags are those without which the app's pages could not be drawn.
func (app outline) tags() []contract.Tag {
	needed := map[contract.Tag]bool{contract.TagCore: true, contract.TagMultiUser: app.Auth.MultiUser}
	for _, each := range app.components() {
		needed[contract.Tag(each.Component)] = driverwire.IsKind(each.Component)
	}
	return slices.DeleteFunc(contract.Tags(), func(tag contract.Tag) bool { return !needed[tag] })
}

type pageWalk struct {
	app     outline
	driver  contract.Driver
	reached []bool
	// unreachable says what the spec itself keeps any driver from opening.
	unreachable map[string]bool
}

// withUnreachable keeps a walk from passing if it found no bug but could not open everything.
func (t pageWalk) withUnreachable(err error) error {
	if _, partial := errors.AsType[partialPass](err); len(t.unreachable) == 0 || err != nil && !partial {
		return err
	}
	return unmeasured{errors.New(strings.Join(slices.Sorted(maps.Keys(t.unreachable)), "; "))}
}

// hasMenuItem says whether a menu item with this label leads to this page.
func (t pageWalk) hasMenuItem(label, page string) bool {
	for _, item := range t.app.Menu {
		if item.Label == label && item.MapsTo == page {
			return true
		}
	}
	return false
}

func (t pageWalk) run(ctx context.Context) error {
	if err := t.visitMenu(ctx, t.app.Auth.MultiUser); err != nil || !t.app.Auth.MultiUser {
		return err
	}
	admitted, err := t.becomeAdmin(ctx)
	if err == nil && admitted {
		return t.visitMenu(ctx, false)
	}
	var missed []string
	for i, item := range t.app.Menu {
		if !t.reached[i] {
			missed = append(missed, strconv.Quote(item.Label))
		}
	}
	if err != nil {
		return err
	} else if len(missed) > 0 {
		return partialPass{fmt.Errorf("seen only as a guest, who cannot open %s: no admin could be registered", strings.Join(missed, ", "))}
	}
	return partialPass{errors.New("seen only as a guest: no admin could be registered")}
}

func (t pageWalk) becomeAdmin(ctx context.Context) (bool, error) {
	support, err := t.driver.Capabilities(ctx)
	if err != nil || !slices.Contains(support.Tags, contract.TagSelfRegistration) {
		return false, err
	}
	admin := contract.Account{Email: "admin@example.com", Password: "tide-table-42", Role: "admin"}
	if id, err := t.driver.RegisterUser(ctx, admin); err != nil || id == "" {
		return false, err
	}
	if admitted, err := t.driver.Login(ctx, admin.Email, admin.Password); err != nil || !admitted {
		return false, err
	}
	user, err := t.driver.CurrentUser(ctx)
	return user != nil && slices.Contains(user.Roles, "admin"), err
}

// visitMenu opens each menu item. As a guest, it skips those that need another role.
func (t pageWalk) visitMenu(ctx context.Context, asGuest bool) error {
	excludesGuests := func(roles []string) bool {
		return len(roles) > 0 && !slices.ContainsFunc(roles, func(role string) bool { return strings.EqualFold(role, "guest") })
	}
	if err := t.openTabs(ctx); err != nil {
		return err
	}
	for i, item := range t.app.Menu {
		if _, exists := t.app.Pages[item.MapsTo]; !exists {
			t.unreachable[fmt.Sprintf("menu[%d].mapsTo names %q, which is not in pages", i, item.MapsTo)] = true
			continue
		}
		if asGuest && (excludesGuests(item.Roles) || excludesGuests(t.app.Pages[item.MapsTo].Roles)) {
			continue
		}
		if err := t.driver.ClickMenuItem(ctx, item.Label); err != nil {
			return err
		}
		page, err := t.driver.CurrentPage(ctx)
		if err != nil {
			return err
		} else if page.ID != item.MapsTo && t.hasMenuItem(item.Label, page.ID) {
			if !t.reached[i] {
				t.unreachable[fmt.Sprintf("the page %q was not opened, since another item has the label of menu[%d], %q", item.MapsTo, i, item.Label)] = true
			}
			continue
		} else if page.ID != item.MapsTo {
			return &scenarios.Mismatch{What: fmt.Sprintf("the page that menu[%d].mapsTo names", i), Expected: strconv.Quote(item.MapsTo), Actual: strconv.Quote(page.ID)}
		}
		t.reached[i] = true
		if err := t.openTabs(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (t pageWalk) openTabs(ctx context.Context) error {
	content, err := t.driver.PageContent(ctx)
	taken := map[string]bool{}
	for _, snapshot := range content {
		tabs, _ := snapshot.(contract.TabsSnapshot)
		if !tabs.Visible {
			continue
		}
		for _, tab := range tabs.Tabs {
			switch {
			case err != nil || tab.Active:
			case taken[tab.Label]:
				t.unreachable[fmt.Sprintf("the tab %q was not opened, since an earlier one on its page has that label", tab.Label)] = true
			default:
				err = t.driver.ClickTab(ctx, tab.Label)
			}
			taken[tab.Label] = true
		}
	}
	return err
}

package conformance

import (
	"slices"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

type broken struct {
	bug    string
	driver contract.Driver
	// scenario must catch the bug, with this in its message.
	scenario, says string
}

func TestBrokenDriversAreCaught(t *testing.T) {
	for _, each := range slices.Concat(ignorers(), misbehavers(), misdrawers()) {
		t.Run(each.bug, func(t *testing.T) {
			wantResult(t, runOn(t, each.driver, named(t, each.scenario)), Failed, each.says)
		})
	}
}

func ignorers() (all []broken) {
	for _, each := range [][3]string{
		{"level", "message/keeps-its-level", `"info"`},
		{"direction", "list/sorts-text-from-z-to-a", "at orderedRows"},
		{"max", "validate/min-and-max-are-inclusive", "at invalid"},
		{"countMax", "visible/follows-the-row-count", "[true,true,false,true,true]"},
		{"seedData", "data/is-seeded", "at peaks (in any order)"},
		{"onEnd", "record/on-end-replaces-the-rest-of-the-chain", "expectMessage"},
		{"filter", "record/a-filter-narrows-the-rows", "Empty deck"},
		{"hideWhen", "row/hide-when-follows-the-row", `"state":"lost"`},
		{"computedFields", "update/stores-computed-fields", `"gross":"20"`},
		{"confirm", "confirm/declining-ends-the-chain", `"title":"Lamp"`},
		{"roles", "roles/gate-fields", `["name","level"]`},
		{"roles", "roles/gate-a-menu-item-and-its-page-separately", `"pool"`},
		{"roles", "roles/gate-row-actions", "at members"},
		{"searchable", "search/finds-text-in-any-column", "has no such search"},
		{"displayAs", "list/shows-cards", `"table"`},
		{"resetValues", "row/copies-a-row-with-its-children", `"packed":"true","title":"Boots","trip":"Skye (copy)"`},
	} {
		all = append(all, broken{each[0] + " is ignored", mutated(ignoring(each[0])), each[1], each[2]})
	}
	return all
}

func misbehavers() []broken {
	idle := func(method string) contract.Driver { return mutated(answering(method, nil, nil)) }
	reversing := func(key string) func(object) {
		return func(o object) {
			list, _ := o[key].([]any)
			slices.Reverse(list)
		}
	}
	mounts := 0.0
	return []broken{
		{"delete does nothing", idle("clickRowAction"), "row/delete-removes-that-row", "at chores"},
		{"the clock is ignored", idle("setClock"), "default/follows-the-clock", "at loan.lent"},
		{"reset does nothing", idle("reset"), "reset/restores-seed-data", "Lomond"},
		{"unmount does nothing", idle("unmount"), "unmount/ends-the-app", "must refuse"},
		{"logout does nothing", idle("logout"), "auth/register-login-logout", "expectUser"},
		{"tabs do not switch", idle("clickTab"), "tabs/switch", "expectTabs"},
		{"cards do not move", idle("dragCard"), "kanban/dragging-sets-the-status", "at repairs"},
		{"the menu is dead", idle("clickMenuItem"), "menu/opens-pages", "expectPage"},
		{"any password will do", mutated(changingParams("login", replacing("password", "tide-table-42"))), "auth/refuses-a-wrong-password", "login, whether it succeeded"},
		{"the first of identical buttons is always clicked", mutated(changingParams("clickButton", replacing("occurrence", 0))),
			"input/counts-visible-buttons-with-one-label", "at parcels"},
		{"the first form is always filled", mutated(changingParams("fillField", replacing("formId", "left"))), "form/several-keep-their-own-values", "at left.title"},
		{"a chain runs backwards", mutated(changingParams("mount", reversing("onClick"))), "chain/runs-in-order", "First"},
		{"a sorted list is reversed", mutated(changingReply("pageContent", reversing("displayedRowIds"))), "list/sorts-text-from-a-to-z", `[{"name":"Scafell"},{"name":"Nevis"}`},
		{"no field ever has an error", mutated(changingReply("pageContent", replacing("error", nil))), "validate/marks-the-field-until-it-is-put-right", "at invalid"},
		{"success is claimed after a failed submit", mutated(answering("lastMessage", object{"text": "Noted", "level": "success"}, nil)),
			"validate/a-failed-submit-stores-and-claims-nothing", "expectMessage"},
		{"a click on a hidden button is swallowed", mutated(mutation{"clickButton", func(next forward, params object) (any, error) {
			_, _ = next("clickButton", params)
			return nil, nil
		}}), "input/refuses-what-is-hidden", "must refuse"},
		{"the seed is ignored", mutated(mutation{"setSeed", func(next forward, _ object) (any, error) {
			mounts++
			return next("setSeed", object{"seed": mounts})
		}}), "seed/gives-equal-ids", "_id"},
		{"hidden components are left out", mutated(mutation{"pageContent", func(next forward, _ object) (any, error) {
			content, err := next("pageContent", nil)
			return slices.DeleteFunc(content.([]any), func(each any) bool { return each.(object)["visible"] == false }), err
		}}), "visible/follows-a-field", "hidden ones included"},
		{"aggregates are not filtered", mutated(changingParams("mount", func(o object) {
			if o["value"] == "{PCT(days, sky, rain)}" {
				o["value"] = "{PCT(days)}"
			}
		})), "summary/filters-by-a-third-argument", `"100"`},
	}
}

func misdrawers() []broken {
	eachNode := func(change func(*geometry.Node)) contract.Driver {
		return drawing(func(tree *geometry.Tree) {
			for i := range tree.Nodes[1:] {
				change(&tree.Nodes[1+i])
			}
		})
	}
	return []broken{
		{"nothing is drawn", drawing(func(tree *geometry.Tree) { tree.Nodes, tree.Marks = tree.Nodes[:1], nil }), "page/opens-the-start-page", "none in the rect tree"},
		{"all is drawn unseen", eachNode(func(n *geometry.Node) { n.Flags |= geometry.Hidden }), "page/opens-the-start-page", "shows nothing"},
		{"all is drawn at no size", eachNode(func(n *geometry.Node) { n.Box = geometry.Rect{} }), "page/opens-the-start-page", "shows nothing"},
		{"only empty boxes are drawn", eachNode(func(n *geometry.Node) { n.Flags = 0 }), "page/opens-the-start-page", "shows nothing"},
		{"a list that appears is not drawn", drawing(func(tree *geometry.Tree) {
			tree.Marks = slices.DeleteFunc(tree.Marks, func(m geometry.Mark) bool { return m.Kind == geometry.MarkComponent && m.Value == "3" })
		}), "visible/follows-the-row-count", "content[3], a list"},
		{"a hidden text is drawn", drawing(func(tree *geometry.Tree) {
			tree.Marks = slices.Insert(tree.Marks, 0, geometry.Mark{Node: geometry.Root, Kind: geometry.MarkComponent, Value: "1"})
		}), "visible/follows-a-field", "said to be hidden"},
	}
}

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
		{"level", "message/keeps-its-level", `"level":"info"`},
		{"defaultSort", "list/sorts-numbers-by-value", "the sort's direction"},
		{"direction", "list/keeps-ties-in-order", "list 3"},
		{"required", "validate/a-failed-submit-stores-and-claims-nothing", "stored in notes"},
		{"max", "validate/min-and-max-are-inclusive", `["65.5"]`},
		{"pattern", "validate/a-pattern-is-not-anchored", `["b2"]`},
		{"visibleWhen", "visible/follows-a-field", "which components are visible"},
		{"countMax", "visible/follows-the-row-count", "which components are visible"},
		{"visible", "visible/follows-an-expression", "which components are visible"},
		{"seedData", "data/is-seeded-in-order", "stored in peaks"},
		{"preserveFields", "submit/keeps-preserved-fields", `"team":""`},
		{"onEnd", "record/on-end-replaces-the-rest-of-the-chain", "the last message"},
		{"filter", "record/a-filter-narrows-the-rows", `"word":"owl"`},
		{"cascade", "cascade/renames-the-children", "stored in books"},
		{"hideWhen", "row/hide-when-follows-the-row", "a row action that is hidden"},
		{"formula", "formula/follows-its-fields", `"total":""`},
		{"computedFields", "formula/computed-fields-are-stored", "the stored row"},
		{"roles", "roles/gate-components", "which components are visible"},
		{"defaultRole", "auth/gives-the-default-role", `"roles":["user"]`},
		{"ownership", "ownership/guests-see-no-owned-rows", `["Rowed"]`},
		{"adminOverride", "ownership/admins-see-all-under-the-override", `["Capsized"]`},
		{"labels", "detail/shows-the-newest-row", "labelled kilos"},
		{"theme", "theme/is-as-specified", "indigo"},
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
		{"delete does nothing", idle("clickRowAction"), "row/delete-removes-that-row", `["Sweep","Dust","Sweep"]`},
		{"the clock is ignored", idle("setClock"), "default/follows-the-clock", "the form loan"},
		{"reset does nothing", idle("reset"), "reset/restores-seed-data", "Lomond"},
		{"unmount does nothing", idle("unmount"), "unmount/is-safe-twice-and-ends-the-app", "with nothing mounted"},
		{"logout does nothing", idle("logout"), "auth/register-login-logout", "the current user"},
		{"tabs do not switch", idle("clickTab"), "tabs/switch", "the tabs"},
		{"cards do not move", idle("dragCard"), "kanban/dragging-sets-the-status", "stored in repairs"},
		{"the menu is dead", idle("clickMenuItem"), "menu/opens-pages", "the page"},
		{"any password will do", mutated(changingParams("login", replacing("password", "tide-table-42"))), "auth/refuses-a-wrong-password", "wrong password"},
		{"the first of identical buttons is always clicked", mutated(changingParams("clickButton", replacing("occurrence", 0))),
			"input/counts-visible-buttons-with-one-label", "stored in parcels"},
		{"the first form is always filled", mutated(changingParams("fillField", replacing("formId", "left"))), "form/several-keep-their-own-values", "the form left"},
		{"a chain runs backwards", mutated(changingParams("mount", reversing("onClick"))), "chain/runs-in-order", "First"},
		{"the newest row comes first", mutated(changingReply("pageContent", reversing("displayedRowIds"))), "list/shows-rows-in-the-order-added", `["Anchor","Rope"]`},
		{"no field ever has an error", mutated(changingReply("pageContent", replacing("error", nil))), "validate/marks-the-field-until-it-is-put-right", "show an error"},
		{"success is claimed after a failed submit", mutated(answering("lastMessage", object{"text": "Noted", "level": "success"}, nil)),
			"validate/a-failed-submit-stores-and-claims-nothing", "after an action that failed"},
		{"a click on a hidden button is swallowed", mutated(mutation{"clickButton", func(next forward, params object) (any, error) {
			_, _ = next("clickButton", params)
			return nil, nil
		}}), "visible/hidden-controls-take-no-input", "clicking a hidden button"},
		{"the seed is ignored", mutated(mutation{"setSeed", func(next forward, _ object) (any, error) {
			mounts++
			return next("setSeed", object{"seed": mounts})
		}}), "seed/gives-equal-ids", "the same seed"},
		{"hidden components are left out", mutated(mutation{"pageContent", func(next forward, _ object) (any, error) {
			content, err := next("pageContent", nil)
			return slices.DeleteFunc(content.([]any), func(each any) bool { return each.(object)["visible"] == false }), err
		}}), "visible/follows-a-field", "hidden ones included"},
		{"aggregates are not filtered", mutated(changingParams("mount", func(o object) {
			if o["value"] == "{COUNT(sales, way, cash)}" {
				o["value"] = "{COUNT(sales)}"
			}
		})), "summary/filters-by-a-field", `"Cash again":"4"`},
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

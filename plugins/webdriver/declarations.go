package webdriver

import (
	"context"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/cssaudit"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser"
)

func (t *tab) Declarations(ctx context.Context, styled []browser.Styled, properties []string) ([][]contract.Declaration, error) {
	nodes := make([]geometry.NodeID, len(styled))
	for i, each := range styled {
		nodes[i] = each.Node
	}
	var found [][]struct {
		contract.Declaration
		// Lines are the source lines that hold the declaration.
		Lines string
	}
	err := t.Call(ctx, &found, "declarationsOf", nodes, properties)
	declarations := make([][]contract.Declaration, len(found))
	for i := range found {
		for _, each := range found[i] {
			each.AllowedBy = cssaudit.AllowedBy(each.Lines)
			declarations[i] = append(declarations[i], each.Declaration)
		}
	}
	return declarations, err
}

// SheetOf implements browser.SheetFinder.
func (t *tab) SheetOf(ctx context.Context, node browser.Styled, property string) (sheet contract.Sheet, err error) {
	err = t.Call(ctx, &sheet, "sheetOf", node.Node, property)
	return sheet, err
}

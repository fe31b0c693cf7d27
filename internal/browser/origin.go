package browser

import (
	"context"
	"errors"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// SheetFinder is a Tab that can give the stylesheet of a winning declaration.
type SheetFinder interface {
	SheetOf(ctx context.Context, node Styled, property string) (contract.Sheet, error)
}

var (
	_ = answerWith(contract.AskSheet, (*visit).sheetOf)
	_ = answerWith(contract.AskLocators, (*visit).locatorsOf)
)

// locatorsOf gives none for an element that holds a part of a secret.
func (v *visit) locatorsOf(ctx context.Context, nodes []geometry.NodeID) (locators [][]contract.LocatorStep, err error) {
	if err = v.findSecrets(ctx, false); err == nil {
		err = v.tab.Call(ctx, &locators, "locators", nodes)
	}
	return locators, err
}

func (v *visit) sheetOf(ctx context.Context, question contract.SheetQuestion) (contract.Sheet, error) {
	finder, finds := v.tab.(SheetFinder)
	if !finds {
		return contract.Sheet{}, nil
	}
	var described []struct{ Pseudo string }
	if err := v.tab.Call(ctx, &described, "describe", []geometry.NodeID{question.Node}, []string{}); err != nil || len(described) == 0 {
		return contract.Sheet{}, err
	}
	// The sheet is wanted as its author wrote it.
	if err := v.unpin(ctx); err != nil {
		return contract.Sheet{}, err
	}
	sheet, err := finder.SheetOf(ctx, Styled{question.Node, described[0].Pseudo}, question.Property)
	return sheet, errors.Join(err, v.pin(ctx))
}

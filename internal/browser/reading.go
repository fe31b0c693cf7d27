package browser

import (
	"context"
	"errors"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

func (v *visit) readOptions() inpage.ReadOptions {
	return inpage.ReadOptions{
		Width: v.shown.Width, Height: v.shown.Height, VhScale: float64(v.shown.TallHeight) / float64(v.shown.Height), TextScale: v.shown.TextScale,
		Mobile: v.shown.Viewport.Mobile(), Fresh: v.session.target.Fresh, ForeignSheets: append([]string{}, v.foreignSheets...), Keyboard: v.ownKeyboard(),
	}
}

func (v *visit) read(ctx context.Context) error {
	err := v.readOnce(ctx)
	editor, edits := v.tab.(SheetEditor)
	if err != nil || !v.last.Foreign || !edits || v.foreignSheets != nil {
		return err
	}
	if err := v.unpin(ctx); err != nil {
		return err
	}
	texts, err := editor.ForeignSheets(ctx, v.last.Readable)
	if err != nil {
		return err
	}
	v.foreignSheets = append([]string{}, texts...)
	return v.readOnce(ctx)
}

func (v *visit) readOnce(ctx context.Context) error {
	var reading inpage.Reading
	if err := errors.Join(v.pin(ctx), v.tab.Call(ctx, &reading, "read", v.readOptions())); err != nil {
		return err
	}
	var before []geometry.Node
	if v.last != nil {
		before = v.last.Tree.Nodes
	}
	reading.Unpack(before)
	v.last, v.session.meta = &reading, &reading.Meta
	return nil
}

// pin keeps vh at its full size, if the screen has a URL bar, and sets the insets of a keyboard of our own. See page/pin.js.
func (v *visit) pin(ctx context.Context) error {
	if v.pinned || v.shown.TallHeight == v.shown.Height && v.ownKeyboard() == 0 {
		return nil
	}
	v.pinned = true
	var pinned []string
	if err := v.tab.Call(ctx, &pinned, "pin", v.readOptions()); err != nil {
		return err
	}
	return v.setForeignSheets(ctx, pinned)
}

func (v *visit) unpin(ctx context.Context) error {
	if !v.pinned {
		return nil
	}
	v.pinned = false
	return errors.Join(v.tab.Call(ctx, nil, "unpin"), v.setForeignSheets(ctx, v.foreignSheets))
}

func (v *visit) setForeignSheets(ctx context.Context, texts []string) error {
	if len(texts) == 0 {
		return nil
	}
	return v.tab.(SheetEditor).SetForeignSheets(ctx, texts)
}

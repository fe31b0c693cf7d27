package browser

import "context"

// scrollThrough scrolls down the page and back, so that its scripts show the content that appears on scroll.
func (v *visit) scrollThrough(ctx context.Context) error {
	unchanged, setting := &v.session.memory.unchangedByScroll, scrollSetting{v.session.steps, v.shown.Viewport, v.shown.Variant}
	if !v.scripted || unchanged.has(setting) && !v.session.target.Fresh {
		return nil
	}
	for _, function := range []string{"scrollDown", "scrollBack"} {
		var changed bool
		if err := v.tab.Call(ctx, &changed, function); err != nil {
			return err
		}
		if !changed && function == "scrollDown" {
			unchanged.add(setting)
		}
		if !changed {
			return nil
		}
		v.scrolls++
		if err := v.awaitReady(ctx, true); err != nil {
			return err
		}
	}
	return nil
}

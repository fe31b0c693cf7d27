package browser

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
)

var _ = answerWith(contract.AskStyles, (*visit).styles)

// setRestyling answers contract.Restyle, which needs no measurement.
func (s *Session) setRestyling(question json.RawMessage) (json.RawMessage, error) {
	var order contract.RestyleOrder
	if err := json.Unmarshal(question, &order); err != nil {
		return nil, err
	}
	s.restyling, s.prefersResize, s.cache = order.Changes, order.Resize, newExperimentCache()
	return json.RawMessage("{}"), nil
}

// styles are reported as their author wrote them, so without vh pinned.
func (v *visit) styles(ctx context.Context, question contract.StyleQuestion) (styles []contract.Style, err error) {
	if err := v.unpin(ctx); err != nil {
		return nil, err
	}
	return styles, errors.Join(v.tab.Call(ctx, &styles, "styles", question), v.pin(ctx))
}

func (v *visit) needsRestyling() bool { return !slices.Equal(v.restyled, v.session.restyling) }

// restyleEarly lets the steps meet the changed page. A stylesheet that only a step loads is left to restyle.
func (v *visit) restyleEarly(ctx context.Context) error {
	if len(v.session.restyling) == 0 || len(v.session.target.Steps) == 0 {
		return nil
	}
	return v.tab.Call(ctx, nil, "restyle", v.session.restyling)
}

// restyle gives the page the session's changes, and lets its scripts react to them.
func (v *visit) restyle(ctx context.Context) error {
	if !v.needsRestyling() {
		return nil
	}
	var placed bool
	if err := errors.Join(v.unpin(ctx), v.tab.Call(ctx, &placed, "restyle", append([]contract.StyleChange{}, v.session.restyling...))); err != nil {
		return err
	} else if !placed {
		return errors.New("the page does not have the CSS rule that was to be changed")
	}
	if v.restyled = v.session.restyling; !v.scripted {
		return nil
	}
	return v.awaitReady(ctx, false)
}

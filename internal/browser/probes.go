package browser

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

// answerers hold the probes that a script cannot answer alone, since they need real input or pixels.
var answerers = map[string]func(context.Context, *visit, json.RawMessage) (json.RawMessage, error){}

// answerWith has Ask put a probe to a Go function.
func answerWith[Question, Answer any](probe contract.Probe[Question, Answer], answer func(*visit, context.Context, Question) (Answer, error)) bool {
	answerers[probe.Name] = func(ctx context.Context, v *visit, text json.RawMessage) (json.RawMessage, error) {
		var question Question
		if err := json.Unmarshal(text, &question); err != nil {
			return nil, err
		}
		given, err := answer(v, ctx, question)
		if err != nil {
			return nil, err
		}
		return json.Marshal(given)
	}
	return true
}

// Ask implements contract.Asker. Unless the probe has an answerer, the function of its name in page/api.js answers it.
func (s *Session) Ask(ctx context.Context, name string, question json.RawMessage) (json.RawMessage, error) {
	if name == contract.Restyle.Name {
		return s.setRestyling(question)
	}
	return probe(ctx, s, func(ctx context.Context, v *visit) (answer json.RawMessage, err error) {
		if answerer, found := answerers[name]; found {
			return answerer(ctx, v, question)
		}
		err = v.tab.Call(ctx, &answer, "answerProbe", name, question)
		return answer, err
	})
}

// Inspect implements contract.Inspector.
func (s *Session) Inspect(ctx context.Context, nodes []geometry.NodeID, properties []string) ([]contract.Detail, error) {
	return probe(ctx, s, func(ctx context.Context, v *visit) ([]contract.Detail, error) {
		var described []struct {
			contract.Detail
			Pseudo string
		}
		if err := v.findSecrets(ctx, false); err != nil {
			return nil, err
		}
		if err := v.tab.Call(ctx, &described, "describe", append([]geometry.NodeID{}, nodes...), append([]string{}, s.target.Selectors...)); err != nil {
			return nil, err
		}
		details, styled := make([]contract.Detail, len(described)), make([]Styled, len(described))
		for i, each := range described {
			details[i], styled[i] = each.Detail, Styled{nodes[i], each.Pseudo}
		}
		if len(properties) == 0 || len(nodes) == 0 {
			return details, nil
		}
		// Declarations are reported as their author wrote them.
		if err := v.unpin(ctx); err != nil {
			return nil, err
		}
		declarations, err := v.tab.Declarations(ctx, styled, properties)
		for i := range min(len(declarations), len(details)) {
			details[i].Declarations = declarations[i]
		}
		return details, errors.Join(err, v.pin(ctx))
	})
}

// Look implements contract.Looker.
func (s *Session) Look(ctx context.Context, node geometry.NodeID, at geometry.Point, bars []geometry.NodeID) (contract.View, error) {
	return probe(ctx, s, func(ctx context.Context, v *visit) (contract.View, error) {
		return inpage.Call(v.tab.Call).Look(ctx, node, at, bars)
	})
}

// Survey implements contract.Surveyor.
func (s *Session) Survey(ctx context.Context) (contract.Survey, error) {
	return probe(ctx, s, func(ctx context.Context, v *visit) (contract.Survey, error) {
		return inpage.Call(v.tab.Call).Survey(ctx)
	})
}

// Sample implements contract.Sampler.
func (s *Session) Sample(ctx context.Context, samples []contract.Take) ([][]contract.Pose, error) {
	return probe(ctx, s, func(ctx context.Context, v *visit) ([][]contract.Pose, error) {
		return inpage.Call(v.tab.Call).Sample(ctx, samples, v.shown.Viewport.Mobile())
	})
}

// Screenshot implements contract.Photographer.
func (s *Session) Screenshot(ctx context.Context, shot contract.Shot) (contract.Photo, error) {
	return probe(ctx, s, func(ctx context.Context, v *visit) (contract.Photo, error) {
		photo, scroll, err := inpage.Call(v.tab.Call).PrepareScreenshot(ctx, shot)
		if err == nil {
			err = v.findSecrets(ctx, true)
		}
		if err != nil {
			return contract.Photo{}, err
		}
		photo.PNG, err = v.tab.Screenshot(ctx, photo.Area.Shift(scroll), float64(v.shown.Width)/photo.Screen.Width())
		return photo, errors.Join(err, v.tab.Call(ctx, nil, "endScreenshot"))
	})
}

// Keep implements contract.Keeper.
func (s *Session) Keep(ctx context.Context) (origin string, credentials contract.Credentials, err error) {
	type storage struct {
		Origin string
		contract.Credentials
	}
	stored, err := probe(ctx, s, func(ctx context.Context, v *visit) (stored storage, err error) {
		if err = v.tab.Call(ctx, &stored, "readStorage"); err == nil {
			stored.Cookies, err = v.tab.Cookies(ctx, stored.Origin)
		}
		return stored, err
	})
	return stored.Origin, stored.Credentials, err
}

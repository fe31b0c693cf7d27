package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

func init() { claims[contract.Restyling], pageClaims[contract.Restyling] = needsPage, restyles }

func restyles(ctx context.Context, s *subject, m *contract.Measurement) error {
	const wider = 131
	button := []geometry.NodeID{find(m.Tree, sampleButton.Width())}
	found, findErr := contract.FindNodes.Ask(ctx, s.session, []string{"#open"})
	styles, stylesErr := contract.AskStyles.Ask(ctx, s.session, contract.StyleQuestion{Nodes: button, Properties: []string{"width"}})
	if err := cmp.Or(findErr, stylesErr,
		expect(slices.Equal(found, button), "the selector #open finds the nodes %v", found),
		expect(len(styles) == 1 && styles[0].Declared["width"].Rule != nil, "the button #open has the styles %+v", styles),
	); err != nil {
		return err
	}
	changes := []contract.StyleChange{{Rule: fmt.Sprintf("#open { width: %dpx }", wider), After: styles[0].Declared["width"].Rule.Key}}
	moved, err := contract.AskMovement.Ask(ctx, s.session, contract.MovementQuestion{Changes: changes, Nodes: button})
	if err = cmp.Or(err, expect(slices.Equal(moved, []float64{wider - sampleButton.Width()}), "a wider button has moved by %v px", moved)); err != nil {
		return err
	}
	return s.withSession(ctx, s.target, func(session contract.Session, _ *geometry.Tree) error {
		if _, err := contract.Restyle.Ask(ctx, session, contract.RestyleOrder{Changes: changes}); err != nil {
			return err
		}
		// Another viewport may load the page again.
		desktop, _ := matrix.ParseViewport("desktop-1280")
		changed, err := session.Measure(ctx, matrix.NewCell(desktop))
		if err != nil {
			return err
		}
		return expect(find(changed.Tree, wider) > geometry.Root, "no box is %d px wide after the button was given that width", wider)
	})
}

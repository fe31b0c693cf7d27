package chromium

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"golang.org/x/sync/errgroup"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/cssaudit"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser"
)

// inspectorState is what has been asked of the DOM and CSS domains since the page loaded.
type inspectorState struct {
	open   bool
	texts  map[cdp.StyleSheetID]string
	starts map[cdp.StyleSheetID]position
	// matches hold for as long as scan does: the nodes then keep their numbers, and the same rules apply to them.
	matches map[geometry.NodeID]*matchedStyles
	scan    string
}

func (t *tab) openInspector(ctx context.Context) error {
	if t.inspector.open {
		return nil
	}
	t.inspector = inspectorState{open: true, texts: map[cdp.StyleSheetID]string{}, starts: map[cdp.StyleSheetID]position{}}
	return errors.Join(
		send(ctx, t, dom.Enable, dom.EnableParams{}),
		send(ctx, t, css.Enable, cdp.Empty{}),
		send(ctx, t, dom.GetDocument, dom.GetDocumentParams{Depth: new(int64(0))}),
	)
}

func (t *tab) closeInspector(ctx context.Context) error {
	if !t.inspector.open {
		return nil
	}
	t.inspector = inspectorState{}
	return errors.Join(send(ctx, t, css.Disable, cdp.Empty{}), send(ctx, t, dom.Disable, cdp.Empty{}))
}

func (t *tab) sheetText(ctx context.Context, id cdp.StyleSheetID) (string, error) {
	if text, known := t.inspector.texts[id]; known {
		return text, nil
	}
	result, err := ask(ctx, t, css.GetStyleSheetText, css.GetStyleSheetTextParams{StyleSheetID: id})
	if err == nil {
		t.inspector.texts[id] = result.Text
	}
	return result.Text, err
}

func (t *tab) Declarations(ctx context.Context, nodes []browser.Styled, properties []string) ([][]contract.Declaration, error) {
	all := make([][]contract.Declaration, len(nodes))
	matched, err := t.stylesOf(ctx, nodes...)
	for i := 0; err == nil && i < len(nodes); i++ {
		all[i], err = t.declarations(ctx, nodes[i], matched[i], properties)
	}
	return all, err
}

// matchedAtOnce is how many nodes are asked about side by side, so that the browser does not wait for each next question.
const matchedAtOnce = 8

// stylesOf asks the browser about each node once for each scan of the page.
func (t *tab) stylesOf(ctx context.Context, nodes ...browser.Styled) ([]*matchedStyles, error) {
	var scan string
	if err := errors.Join(t.openInspector(ctx), t.Call(ctx, &scan, "scanStamp")); err != nil {
		return nil, err
	} else if scan != t.inspector.scan {
		t.inspector.scan, t.inspector.matches = scan, map[geometry.NodeID]*matchedStyles{}
	}
	var asking errgroup.Group
	asking.SetLimit(matchedAtOnce)
	all := make([]*matchedStyles, len(nodes))
	for i, each := range nodes {
		if all[i] = t.inspector.matches[each.Node]; all[i] == nil {
			all[i] = new(matchedStyles)
			t.inspector.matches[each.Node] = all[i]
			asking.Go(func() error { return t.match(ctx, each.Node, all[i]) })
		}
	}
	err := asking.Wait()
	if err != nil {
		clear(t.inspector.matches)
	}
	return all, err
}

func (t *tab) match(ctx context.Context, node geometry.NodeID, matched *matchedStyles) error {
	element, err := t.evaluate(ctx, false, "element", node)
	// An element that has left the page since it was read has no styles.
	if err != nil || element.ObjectID == "" {
		return err
	}
	found, err := ask(ctx, t, dom.RequestNode, dom.RequestNodeParams{ObjectID: element.ObjectID})
	if err != nil {
		return err
	}
	if err := t.command(ctx, css.CommandGetMatchedStylesForNode, css.GetMatchedStylesForNodeParams{NodeID: found.NodeID}, matched); err != nil {
		return err
	}
	return t.Call(ctx, &matched.direction, "directionOf", node)
}

var variablePattern = regexp.MustCompile(`--[^\s,)]+`)

func (t *tab) declarations(ctx context.Context, node browser.Styled, matched *matchedStyles, properties []string) (declarations []contract.Declaration, err error) {
	for _, property := range properties {
		won, found := winnerOf(matched, cdp.PseudoType(node.Pseudo), property)
		if !found {
			continue
		}
		value, _, _ := strings.Cut(won.Value, "!")
		declaration := contract.Declaration{Property: property, Name: won.Name, Value: strings.TrimSpace(value)}
		if names := variablePattern.FindAllString(value, -1); names != nil {
			err = t.Call(ctx, &declaration.Variables, "variablesOf", node.Node, names)
		}
		if err := errors.Join(err, t.locate(ctx, &declaration, won)); err != nil {
			return nil, err
		}
		declarations = append(declarations, declaration)
	}
	return declarations, nil
}

// locate fills in where a declaration was written. The browser gives no position in the document for a style
// attribute, nor for a sheet that a script made.
func (t *tab) locate(ctx context.Context, declaration *contract.Declaration, won candidate) error {
	var sheet *css.StyleSheetHeader
	t.traffic.read(func(s *trafficState) { sheet, declaration.URL = s.sheets[won.style.StyleSheetID], s.document.url })
	if won.Range == nil {
		return nil
	}
	text := won.style.CSSText
	if sheet != nil {
		var err error
		if text, err = t.sheetText(ctx, sheet.StyleSheetID); err != nil {
			return err
		}
	}
	declaration.AllowedBy = cssaudit.AllowedBy(linesOf(text, won.Range))
	if sheet == nil || sheet.SourceURL == "" || sheet.IsConstructed {
		return nil
	}
	declaration.URL = sheet.SourceURL
	start, within := t.sheetStart(ctx, sheet), startOf(won.Range).in(text)
	declaration.Line, declaration.Column = int(start.line+within.line)+1, int(within.column)+1
	if within.line == 0 {
		declaration.Column += int(start.column)
	}
	return nil
}

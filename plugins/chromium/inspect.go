package chromium

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/cssaudit"
	"github.com/koder-dev/koder-audit/geometry"
)

// inspectorState is what has been asked of the DOM and CSS domains since the page loaded.
type inspectorState struct {
	open    bool
	texts   map[cdp.StyleSheetID]string
	matches map[geometry.NodeID]*matchedStyles
}

func (i *inspectorState) forgetNodes() { clear(i.matches) }

func (s *session) openInspector(ctx context.Context) error {
	if s.inspector.open {
		return nil
	}
	s.inspector = inspectorState{true, map[cdp.StyleSheetID]string{}, map[geometry.NodeID]*matchedStyles{}}
	return errors.Join(
		send(ctx, s.tab, dom.Enable, dom.EnableParams{}),
		send(ctx, s.tab, css.Enable, cdp.Empty{}),
		send(ctx, s.tab, dom.GetDocument, dom.GetDocumentParams{Depth: new(int64(0))}),
	)
}

func (s *session) closeInspector(ctx context.Context) error {
	if !s.inspector.open {
		return nil
	}
	s.inspector = inspectorState{}
	return errors.Join(send(ctx, s.tab, css.Disable, cdp.Empty{}), send(ctx, s.tab, dom.Disable, cdp.Empty{}))
}

func (s *session) sheetText(ctx context.Context, id cdp.StyleSheetID) (string, error) {
	if text, known := s.inspector.texts[id]; known {
		return text, nil
	}
	result, err := ask(ctx, s.tab, css.GetStyleSheetText, css.GetStyleSheetTextParams{StyleSheetID: id})
	if err == nil {
		s.inspector.texts[id] = result.Text
	}
	return result.Text, err
}

func (s *session) Inspect(ctx context.Context, nodes []geometry.NodeID, properties []string) ([]contract.Detail, error) {
	return guarded(ctx, s, func(ctx context.Context) ([]contract.Detail, error) {
		var described []struct {
			contract.Detail
			Pseudo cdp.PseudoType
		}
		if err := s.tab.call(ctx, &described, "describe", append([]geometry.NodeID{}, nodes...), append([]string{}, s.target.Selectors...)); err != nil {
			return nil, err
		}
		details := make([]contract.Detail, len(described))
		for i := range described {
			details[i] = described[i].Detail
		}
		if len(properties) == 0 {
			return details, nil
		}
		// Declarations are reported as their author wrote them.
		err := errors.Join(s.unpin(ctx), s.openInspector(ctx))
		for i := 0; err == nil && i < len(nodes); i++ {
			details[i].Declarations, err = s.declarations(ctx, nodes[i], described[i].Pseudo, properties)
		}
		return details, errors.Join(err, s.pin(ctx))
	})
}

func (s *session) stylesOf(ctx context.Context, node geometry.NodeID) (*matchedStyles, error) {
	if known := s.inspector.matches[node]; known != nil {
		return known, nil
	}
	element, err := s.tab.evaluate(ctx, false, "element", node)
	if err != nil {
		return nil, err
	}
	var matched matchedStyles
	// An element that has left the page since it was read has no styles.
	if element.ObjectID != "" {
		found, err := ask(ctx, s.tab, dom.RequestNode, dom.RequestNodeParams{ObjectID: element.ObjectID})
		if err != nil {
			return nil, err
		}
		if err := s.tab.target.Call(ctx, css.CommandGetMatchedStylesForNode, css.GetMatchedStylesForNodeParams{NodeID: found.NodeID}, &matched); err != nil {
			return nil, err
		}
	}
	s.inspector.matches[node] = &matched
	return &matched, nil
}

var variablePattern = regexp.MustCompile(`--[^\s,)]+`)

func (s *session) declarations(ctx context.Context, node geometry.NodeID, pseudo cdp.PseudoType, properties []string) ([]contract.Declaration, error) {
	matched, err := s.stylesOf(ctx, node)
	if err != nil {
		return nil, err
	}
	var declarations []contract.Declaration
	for _, property := range properties {
		won, found := winnerOf(matched, pseudo, property)
		if !found {
			continue
		}
		value, _, _ := strings.Cut(won.Value, "!")
		declaration := contract.Declaration{Property: property, Name: won.Name, Value: strings.TrimSpace(value)}
		if names := variablePattern.FindAllString(value, -1); names != nil {
			err = s.tab.call(ctx, &declaration.Variables, "variablesOf", node, names)
		}
		if err := errors.Join(err, s.locate(ctx, &declaration, won)); err != nil {
			return nil, err
		}
		declarations = append(declarations, declaration)
	}
	return declarations, nil
}

// locate fills in where a declaration was written. The browser gives no position in the document for a style
// attribute, nor for a sheet that a script made.
func (s *session) locate(ctx context.Context, declaration *contract.Declaration, won candidate) error {
	var sheet *css.StyleSheetHeader
	s.tab.traffic.read(func(t *trafficState) { sheet, declaration.URL = t.sheets[won.style.StyleSheetID], t.document.url })
	if won.Range == nil {
		return nil
	}
	text := won.style.CSSText
	if sheet != nil {
		var err error
		if text, err = s.sheetText(ctx, sheet.StyleSheetID); err != nil {
			return err
		}
	}
	declaration.AllowedBy = cssaudit.AllowedBy(linesOf(text, won.Range))
	if sheet == nil || sheet.SourceURL == "" || sheet.IsConstructed {
		return nil
	}
	declaration.URL = sheet.SourceURL
	declaration.Line, declaration.Column = int(sheet.StartLine)+int(won.Range.StartLine)+1, int(won.Range.StartColumn)+1
	if won.Range.StartLine == 0 {
		declaration.Column += int(sheet.StartColumn)
	}
	return nil
}

func linesOf(text string, span *css.SourceRange) string {
	var lines strings.Builder
	var number int64
	for line := range strings.Lines(text) {
		if number > span.EndLine {
			break
		}
		if number >= span.StartLine {
			lines.WriteString(line)
		}
		number++
	}
	return lines.String()
}

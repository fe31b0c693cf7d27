package chromium

import (
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
)

// candidate is a declaration and the block that holds it.
type candidate struct {
	*css.Property
	style *css.Style
	// layer names its cascade layer, and is "attribute" for a style attribute.
	layer string
}

// twins are the other names under which a property can be set, in horizontal, left-to-right writing.
var twins = map[string][]string{
	"width": {"inline-size"}, "min-width": {"min-inline-size"}, "max-width": {"max-inline-size"},
	"height": {"block-size"}, "min-height": {"min-block-size"}, "max-height": {"max-block-size"},
	"left": {"inset", "inset-inline", "inset-inline-start"}, "right": {"inset", "inset-inline", "inset-inline-end"},
	"top": {"inset", "inset-block", "inset-block-start"}, "bottom": {"inset", "inset-block", "inset-block-end"},
	"margin-left": {"margin", "margin-inline", "margin-inline-start"}, "margin-right": {"margin", "margin-inline", "margin-inline-end"},
	"overflow-x": {"overflow"}, "overflow-y": {"overflow"}, "animation-name": {"animation"}, "flex-basis": {"flex"},
	"white-space": {"text-wrap", "text-wrap-mode"},
}

// winnerOf finds the author's declaration that decides a property.
func winnerOf(matched *css.GetMatchedStylesForNodeResult, pseudo cdp.PseudoType, property string) (candidate, bool) {
	rules, attribute := matched.MatchedCSSRules, matched.InlineStyle
	if pseudo != "" {
		rules, attribute = nil, nil
		for _, element := range matched.PseudoElements {
			if element.PseudoType == pseudo {
				rules = element.Matches
			}
		}
	}
	won, found := winnerAmong(rules, attribute, property)
	for i := 0; !found && property == "white-space" && i < len(matched.Inherited); i++ {
		won, found = winnerAmong(matched.Inherited[i].MatchedCSSRules, matched.Inherited[i].InlineStyle, property)
	}
	return won, found
}

// winnerAmong relies on the browser listing rules from the weakest to the strongest.
func winnerAmong(rules []*css.RuleMatch, attribute *css.Style, property string) (won candidate, found bool) {
	consider := func(style *css.Style, layer string) {
		for _, declared := range setters(style, property) {
			// Among important declarations, the order of layers is turned round.
			outranked := found && won.Important && (!declared.Important || layer != won.layer && layer != "attribute")
			if !outranked {
				won, found = candidate{declared, style, layer}, true
			}
		}
	}
	for _, match := range rules {
		if match.Rule.Origin == css.StyleSheetOriginRegular {
			var layer strings.Builder
			for _, each := range match.Rule.Layers {
				layer.WriteString(each.Text + ".")
			}
			consider(match.Rule.Style, layer.String())
		}
	}
	if attribute != nil {
		consider(attribute, "attribute")
	}
	return won, found
}

// setters lists the valid declarations of a block that set a property. The browser lists each twice: as written,
// with a position, and as parsed. A block that a script made has only the second kind.
func setters(style *css.Style, property string) []*css.Property {
	var written, parsed []*css.Property
	for _, declared := range style.CSSProperties {
		name := strings.ToLower(declared.Name)
		sets := name == property || slices.Contains(twins[property], name) ||
			slices.ContainsFunc(declared.LonghandProperties, func(longhand *css.Property) bool { return longhand.Name == property })
		switch {
		case !sets || declared.Disabled:
		case declared.Range == nil && declared.Value != "":
			parsed = append(parsed, declared)
		case declared.Range != nil && declared.ParsedOk:
			written = append(written, declared)
		}
	}
	if len(written) > 0 {
		return written
	}
	return parsed
}

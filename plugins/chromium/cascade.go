package chromium

import (
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"

	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

// matchedStyles is the answer to CSS.getMatchedStylesForNode. The library's own type cannot tell a parsedOk that is
// false from one that is left out, which means true.
type matchedStyles struct {
	InlineStyle     *block          `json:"inlineStyle"`
	MatchedCSSRules []match         `json:"matchedCSSRules"`
	Inherited       []matchedStyles `json:"inherited"`
	PseudoElements  []struct {
		PseudoType cdp.PseudoType `json:"pseudoType"`
		Matches    []match        `json:"matches"`
	} `json:"pseudoElements"`
	// direction decides which side a logical property sets.
	direction string
}

type match struct {
	Rule struct {
		Origin string `json:"origin"`
		Style  *block `json:"style"`
		Layers []struct {
			Text string `json:"text"`
		} `json:"layers"`
	} `json:"rule"`
}

type block struct {
	StyleSheetID  cdp.StyleSheetID `json:"styleSheetId"`
	CSSProperties []*declared      `json:"cssProperties"`
	CSSText       string           `json:"cssText"`
}

type declared struct {
	Name               string           `json:"name"`
	Value              string           `json:"value"`
	Important          bool             `json:"important"`
	Disabled           bool             `json:"disabled"`
	ParsedOk           *bool            `json:"parsedOk"`
	Range              *css.SourceRange `json:"range"`
	LonghandProperties []*declared      `json:"longhandProperties"`
}

// candidate is a declaration and the block that holds it.
type candidate struct {
	*declared
	style *block
	// layer names its cascade layer, and is "attribute" for a style attribute.
	layer string
}

// winnerOf finds the author's declaration that decides a property.
func winnerOf(matched *matchedStyles, pseudo cdp.PseudoType, property string) (candidate, bool) {
	rules, attribute := matched.MatchedCSSRules, matched.InlineStyle
	if pseudo != "" {
		rules, attribute = nil, nil
		for _, element := range matched.PseudoElements {
			if element.PseudoType == pseudo {
				rules = element.Matches
			}
		}
	}
	won, found := winnerAmong(rules, attribute, property, matched.direction)
	for i := 0; !found && property == "white-space" && i < len(matched.Inherited); i++ {
		won, found = winnerAmong(matched.Inherited[i].MatchedCSSRules, matched.Inherited[i].InlineStyle, property, matched.direction)
	}
	return won, found
}

// winnerAmong relies on the browser listing rules from the weakest to the strongest.
func winnerAmong(rules []match, attribute *block, property, direction string) (won candidate, found bool) {
	consider := func(style *block, layer string) {
		for _, each := range setters(style, property, direction) {
			// Among important declarations, the order of layers is turned round.
			outranked := found && won.Important && (!each.Important || layer != won.layer && layer != "attribute")
			if !outranked {
				won, found = candidate{each, style, layer}, true
			}
		}
	}
	for _, match := range rules {
		if match.Rule.Origin == "regular" {
			var layer strings.Builder
			for _, outer := range match.Rule.Layers {
				layer.WriteString(outer.Text + ".")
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
func setters(style *block, property, direction string) []*declared {
	var written, parsed []*declared
	for _, each := range style.CSSProperties {
		name := strings.ToLower(each.Name)
		sets := name == property || slices.Contains(inpage.Aliases[direction][property], name) ||
			slices.ContainsFunc(each.LonghandProperties, func(longhand *declared) bool { return longhand.Name == property })
		switch {
		case !sets || each.Disabled:
		case each.Range == nil && each.Value != "":
			parsed = append(parsed, each)
		case each.Range != nil && (each.ParsedOk == nil || *each.ParsedOk):
			written = append(written, each)
		}
	}
	if len(written) > 0 {
		return written
	}
	return parsed
}

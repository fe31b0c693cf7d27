package remedy

import (
	"regexp"

	"github.com/koder-dev/koder-audit/contract"
)

var (
	resetSelector   = regexp.MustCompile(`(?:^|, )(?:\*|::?(?:before|after))(?:$|[,:])`)
	genericSelector = regexp.MustCompile(`(?:^|, )(?:div|span)(?:$|,)`)
)

// isReset is true for a rule that is meant for every element.
func isReset(rule *contract.StyleRule) bool {
	return rule != nil && resetSelector.MatchString(rule.Selector)
}

// IsShared is true for a rule that says nothing about any one element, so that nothing should be added to it for one.
func IsShared(rule *contract.StyleRule) bool {
	return isReset(rule) || IsUtility(rule) || rule.Layer == "base" || genericSelector.MatchString(rule.Selector)
}

// utilityClass has the shapes of the classes of Tailwind, Bootstrap, Vuetify and the like, after any variants.
var utilityClass = regexp.MustCompile(`^(?:[^\s]+:)?!?-?(?:` +
	`(?:(?:min-|max-|m)?v?[wh]|size|[pm][xytrblsea]?|gap(?:-[xy])?|inset(?:-[xy])?|top|right|bottom|left|start|end|z|basis|leading|translate-[xy]|scale|grid-cols|col|shrink|flex(?:-shrink)?)` +
	`(?:-(?:sm|md|lg|xl|xxl))?-(?:[\d./]+|\[.*\]|\(.*\)|px|full|screen|auto|fit|max|min|none|[dsl]v[hw]|\d?x[sl]|sm|md|lg)` +
	`|(?:overflow(?:-[xy])?|whitespace|position|float|touch|pointer-events|table|d(?:-(?:sm|md|lg|xl))?|flex|items|align-items|justify|justify-content|text)` +
	`-(?:hidden|clip|auto|scroll|nowrap|no-wrap|wrap|pre|none|fixed|absolute|relative|sticky|left|right|start|end|center|between|flex|block|grid|row|col|column|pan-.*|truncate|\d?x[sl]|sm|base|lg)` +
	`|flex|inline-flex|grid|block|fixed|absolute|relative|sticky|truncate)!?$`)

// IsUtility is true for a rule that many unrelated elements use. It is the class that is to blame, and not the rule.
func IsUtility(rule *contract.StyleRule) bool {
	return rule != nil && rule.Class != "" && (rule.Layer == "utilities" || utilityClass.MatchString(rule.Class))
}

package inpage

// Aliases are the other names under which a property can be set in horizontal writing, by the element's direction.
var Aliases = map[string]map[string][]string{"ltr": aliases("start", "end"), "rtl": aliases("end", "start")}

func aliases(left, right string) map[string][]string {
	return map[string][]string{
		"width": {"inline-size"}, "min-width": {"min-inline-size"}, "max-width": {"max-inline-size"},
		"height": {"block-size"}, "min-height": {"min-block-size"}, "max-height": {"max-block-size"},
		"left": {"inset", "inset-inline", "inset-inline-" + left}, "right": {"inset", "inset-inline", "inset-inline-" + right},
		"top": {"inset", "inset-block", "inset-block-start"}, "bottom": {"inset", "inset-block", "inset-block-end"},
		"margin-left": {"margin", "margin-inline", "margin-inline-" + left}, "margin-right": {"margin", "margin-inline", "margin-inline-" + right},
		"overflow-x": {"overflow"}, "overflow-y": {"overflow"}, "animation-name": {"animation"}, "flex-basis": {"flex"}, "flex-shrink": {"flex"},
		"white-space": {"text-wrap", "text-wrap-mode"},
	}
}

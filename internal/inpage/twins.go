package inpage

// Twins are the other names under which a property can be set, in horizontal, left-to-right writing.
var Twins = map[string][]string{
	"width": {"inline-size"}, "min-width": {"min-inline-size"}, "max-width": {"max-inline-size"},
	"height": {"block-size"}, "min-height": {"min-block-size"}, "max-height": {"max-block-size"},
	"left": {"inset", "inset-inline", "inset-inline-start"}, "right": {"inset", "inset-inline", "inset-inline-end"},
	"top": {"inset", "inset-block", "inset-block-start"}, "bottom": {"inset", "inset-block", "inset-block-end"},
	"margin-left": {"margin", "margin-inline", "margin-inline-start"}, "margin-right": {"margin", "margin-inline", "margin-inline-end"},
	"overflow-x": {"overflow"}, "overflow-y": {"overflow"}, "animation-name": {"animation"}, "flex-basis": {"flex"},
	"white-space": {"text-wrap", "text-wrap-mode"},
}

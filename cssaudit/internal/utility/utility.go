// Package utility translates Tailwind's classes for heights into the CSS that its default theme gives them.
package utility

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Height is a class that sets height or block-size.
type Height struct {
	// Value is "auto" for any that cannot be in vh.
	Value     string
	Important bool
	// AtRules are the conditions of its variants, such as "@media (min-width: 768px)".
	AtRules []string
	// State joins the variants that choose another element or state, such as hover.
	State string

	minWidth int
}

// Compare orders two classes as Tailwind's stylesheet does, as far as their variants decide that.
func Compare(a, b Height) int {
	return cmp.Or(cmp.Compare(a.minWidth, b.minWidth), cmp.Compare(len(a.AtRules), len(b.AtRules)))
}

var (
	heightClass = regexp.MustCompile(`^(?:tw-)?(?:h|size|block)-(.+)$|^\[(?:height|block-size):(.+)\]$`)
	// In calc(100vh-4rem), Tailwind puts spaces around the sign. The names of variables have signs too.
	sign       = regexp.MustCompile(`--[\w-]+|(?:\d[a-z%]*|\))[+-]`)
	themeValue = regexp.MustCompile(`(?:theme|--spacing)\([^()]*\)`)
	// unsafe is what could reach beyond the class's own rule.
	unsafe = regexp.MustCompile(`[{};"'\\]|/\*`)
)

// ParseHeight reads a class such as h-screen, md:h-[calc(100vh-4rem)] or !h-dvh.
func ParseHeight(class string) (h Height, ok bool) {
	variants := splitVariants(class)
	name := variants[len(variants)-1]
	found := heightClass.FindStringSubmatch(strings.Trim(name, "!"))
	if found == nil {
		return h, false
	}
	h.Important = strings.Trim(name, "!") != name
	switch size := found[1]; {
	case size == "screen":
		h.Value = "100vh"
	case found[2] != "":
		h.Value = arbitrary(found[2])
	case isBracketed(size, "[]"):
		h.Value = arbitrary(strings.TrimPrefix(size[1:len(size)-1], "length:"))
	case isBracketed(size, "()"):
		h.Value = "var" + size
	default:
		h.Value = "auto"
	}
	for _, variant := range variants[:len(variants)-1] {
		h.addVariant(variant)
	}
	written := h.Value + strings.Join(h.AtRules, "")
	return h, !unsafe.MatchString(written) && strings.Count(written, "(") == strings.Count(written, ")")
}

func isBracketed(text, pair string) bool {
	return len(text) > 2 && text[0] == pair[0] && text[len(text)-1] == pair[1]
}

// splitVariants cuts at each colon that is outside brackets.
func splitVariants(class string) (parts []string) {
	start, depth := 0, 0
	for i, char := range class {
		switch {
		case char == '[' || char == '(':
			depth++
		case char == ']' || char == ')':
			depth--
		case char == ':' && depth == 0:
			parts, start = append(parts, class[start:i]), i+1
		}
	}
	return append(parts, class[start:])
}

func spaced(text string) string { return strings.ReplaceAll(text, "_", " ") }

func arbitrary(value string) string {
	return sign.ReplaceAllStringFunc(themeValue.ReplaceAllString(spaced(value), "1rem"), func(found string) string {
		if last := len(found) - 1; !strings.HasPrefix(found, "--") {
			return found[:last] + " " + found[last:] + " "
		}
		return found
	})
}

var (
	breakpoints = map[string]int{"sm": 640, "md": 768, "lg": 1024, "xl": 1280, "2xl": 1536}
	queries     = map[string]string{
		"portrait": "(orientation: portrait)", "landscape": "(orientation: landscape)", "print": "print",
		"pointer-fine": "(pointer: fine)", "pointer-coarse": "(pointer: coarse)",
	}
	states = []string{
		"dark", "rtl", "ltr", "open", "before", "after", "backdrop", "hover", "active", "checked", "target", "empty",
		"first", "last", "only", "odd", "even", "*", "**",
	}
	stateFamily = regexp.MustCompile(`^(?:focus|(?:group|peer|data|aria|has|in|motion|nth)-|\[[^@])`)
	width       = regexp.MustCompile(`^(?:(min|max)-)?(?:(\w+)|\[(\d+)(px|r?em)\])$`)
	supports    = regexp.MustCompile(`^(not-)?supports-\[(.+:.+)\]$`)
	atRule      = regexp.MustCompile(`^\[(@media|@supports)(.+)\]$`)
)

func (h *Height) addVariant(variant string) {
	add := func(rule string) { h.AtRules = append(h.AtRules, rule) }
	if px, isMax := widthOf(variant); isMax {
		add("@media (width < " + strconv.Itoa(px) + "px)")
	} else if px > 0 {
		add("@media (min-width: " + strconv.Itoa(px) + "px)")
		h.minWidth = px
	} else if query, known := queries[variant]; known {
		add("@media " + query)
	} else if found := supports.FindStringSubmatch(variant); found != nil {
		add("@supports " + strings.Replace(found[1], "-", " ", 1) + "(" + spaced(found[2]) + ")")
	} else if found := atRule.FindStringSubmatch(variant); found != nil {
		add(found[1] + " " + spaced(found[2]))
	} else if slices.Contains(states, variant) || stateFamily.MatchString(variant) {
		h.State += variant + ":"
	} else if variant != "tw" {
		// A container query or a variant of the project's own, which only a page can decide.
		add("@variant " + variant)
	}
}

// widthOf gives 0 for a variant that is no breakpoint.
func widthOf(variant string) (px int, isMax bool) {
	found := width.FindStringSubmatch(variant)
	if found == nil {
		return 0, false
	}
	if px = breakpoints[found[2]]; found[3] != "" {
		if px, _ = strconv.Atoi(found[3]); found[4] != "px" {
			px *= 16
		}
	}
	return px, px > 0 && found[1] == "max"
}

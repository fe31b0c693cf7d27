package stylesheet

import (
	"regexp"
	"slices"
	"strings"
)

const maxSelectors = 256

var (
	// scoping is what Vue, Svelte and Astro add to a selector, and wrapper what they and CSS modules take away.
	scoping       = regexp.MustCompile(`\[data-(?:v|astro-cid)-\w+\]|:where\(\.svelte-\w+\)|\.svelte-[a-z0-9]{5,8}\b|["']`)
	wrapper       = regexp.MustCompile(`:(?:global|local|deep|slotted)\(([^()]*)\)`)
	spacedSign    = regexp.MustCompile(`\s*([>+~,=])\s*`)
	selectorToken = regexp.MustCompile(`[.#]?(?:[\w-]|\\.|[^\x00-\x7f])+|.`)
)

// selectors resolves the block's nesting. There are none outside a rule, as in a mixin.
func (b *block) selectors() []string {
	if b == nil {
		return nil
	}
	outer := b.parent.selectors()
	if strings.HasPrefix(b.prelude, "@") {
		return outer
	}
	var all []string
	for _, own := range splitList(b.prelude) {
		if outer == nil {
			all = append(all, own)
		} else if !strings.Contains(own, "&") {
			own = "& " + own
		}
		for _, parent := range outer {
			if joined := strings.ReplaceAll(own, "&", parent); len(all) < maxSelectors && len(joined) < 1<<10 {
				all = append(all, joined)
			}
		}
	}
	return all
}

func splitList(list string) (items []string) {
	depth, start := 0, 0
	for at, letter := range list {
		switch {
		case letter == '(' || letter == '[':
			depth++
		case letter == ')' || letter == ']':
			depth--
		case letter == ',' && depth == 0:
			items, start = append(items, strings.TrimSpace(list[start:at])), at+1
		}
	}
	return append(items, strings.TrimSpace(list[start:]))
}

func tokensOf(selector string) []string {
	selector = wrapper.ReplaceAllString(scoping.ReplaceAllString(selector, ""), "$1")
	selector = spacedSign.ReplaceAllString(strings.Join(strings.Fields(selector), " "), "$1")
	return selectorToken.FindAllString(strings.ReplaceAll(selector, "::", ":"), -1)
}

// sharesSelector needs only one of each list, since a minifier joins rules.
func sharesSelector(written *block, generated [][]string, module bool) bool {
	same := func(own, made string) bool {
		return own == made || module && own[0] == '.' && made[0] == '.' && IsRenamed(own[1:], made[1:])
	}
	return slices.ContainsFunc(written.selectors(), func(selector string) bool {
		tokens := tokensOf(selector)
		return slices.ContainsFunc(generated, func(made []string) bool { return slices.EqualFunc(tokens, made, same) })
	})
}

// IsRenamed reports whether a CSS module's class may have become the other, as card becomes _card_1x2ab_3.
func IsRenamed(class, generated string) bool {
	return strings.Contains(generated, "_"+class+"_") || strings.Contains(generated, "_") && strings.HasSuffix(generated, "_"+class)
}

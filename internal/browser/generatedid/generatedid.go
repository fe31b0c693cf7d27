// Package generatedid recognises the ids that a library makes up, which change from one build or page load to the next.
package generatedid

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Pattern matches somewhere in a generated id. It means the same in Go and in JavaScript, and ignores case in both.
var Pattern = strings.Join([]string{
	// The useId of React, Vue and Preact, which libraries build into longer ids.
	`:r[0-9a-z]+:|«r[0-9a-z]+»|_r_[0-9a-z]+_|(?:^|[-_:])v-\d|^p\d+-\d+$`,
	// Prefixes that only a library uses.
	`^(?:headlessui-|mantine-|react-aria|swiper-wrapper-|p[rvn]_id|pui_id|yui_|__bvid__|rc-menu-uuid-)`,
	// Prefixes that an author might use too, unless a counter follows.
	`^(?:radix|reka|bits|base-ui|mui|mat|mat-mdc|cdk|ngb|ion|sl|rc|van|downshift|react-select|react-tabs|tippy|fluent|bp\d|uk|v|el-id|el-collapse` +
		`|ui-id|fc-dom|tomselect|select2|ql-picker-options|splide\d+|tns\d+|slick-slide(?:-control)?\d+)[-_:](?:.*[-_:])?(?:[cs]|slide|item)?\d+(?:$|[-_:])`,
	`^(?:ember|ext-gen|ext-element-|ext-comp-|gwt-uid-|mceu_|cke_|ag-|input-|splide|tns|slick-slide|slick-slide-control|datatables_table_|highcharts-|recharts)\d`,
	// Foundation puts six random characters first.
	`^[0-9a-z]{6}-(?:accordion-label|acc-menu|dd-anchor|drilldown)`,
	// Uuids, hexadecimal hashes, timestamps and random numbers.
	`(?:^|[^0-9a-z])[0-9a-f]{8,}(?:$|[^0-9a-z])|\d{5}`,
	// Other hashes: seven or more characters in which digits and letters take turns.
	`\d[a-z]+\d[0-9a-z]{4}|[0-9a-z]{2}\d[a-z]+\d[0-9a-z]{2}|\d[a-z]+\d+[a-z]+\d`,
}, "|")

var (
	generated  = regexp.MustCompile(`(?i)` + Pattern)
	idSelector = regexp.MustCompile(`#(?:\\[0-9a-f]{1,6} ?|\\.|[\w-]|[^\x00-\x7f])+`)
	cssEscape  = regexp.MustCompile(`\\(?:[0-9a-f]{1,6} ?|.)`)
)

// Is reports whether an id seems to be generated.
func Is(id string) bool { return generated.MatchString(id) }

// Drop returns the id, or nothing if it is generated.
func Drop(id string) string {
	if Is(id) {
		return ""
	}
	return id
}

// In reports whether a selector, or a text that quotes one, uses a generated id.
func In(text string) bool {
	return slices.ContainsFunc(idSelector.FindAllString(text, -1), func(selector string) bool {
		return Is(cssEscape.ReplaceAllStringFunc(selector[1:], unescape))
	})
}

func unescape(escape string) string {
	if code, err := strconv.ParseInt(strings.TrimSpace(escape[1:]), 16, 32); err == nil {
		return string(rune(code))
	}
	return escape[1:]
}

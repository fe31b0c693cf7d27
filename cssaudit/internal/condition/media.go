package condition

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"

	"github.com/koder-dev/koder-audit/cssaudit/internal/calc"
	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// DefaultFontSize is a browser's font size in px. In a media query it is 1em, whatever the page sets.
const DefaultFontSize = 16

// Device is a screen with its viewport in px.
type Device struct {
	Width, Height float64
	Touch         bool
}

// Sizes measures lengths on the device, with the browser's own font size.
func (d Device) Sizes() calc.Sizes {
	return calc.Sizes{Width: d.Width, Height: d.Height, Font: DefaultFontSize, RootFont: DefaultFontSize}
}

// Media decides a list of media queries. One that is malformed matches nothing, as in a browser.
func (d Device) Media(prelude string) Truth {
	tokens, readable := tokenize(prelude)
	if !readable {
		return Unknown
	}
	truth := truthOf(len(tokens) == 0)
	for _, query := range syntax.Split(tokens) {
		if one, ok := d.query(query); ok {
			truth = truth.or(one)
		}
	}
	return truth
}

// Malformed reports whether the prelude of an at-rule has a condition that a browser cannot parse.
func Malformed(atRule, prelude string) bool {
	tokens, readable := tokenize(prelude)
	switch {
	// An escape, as in screen\0, shuts out current browsers on purpose.
	case !readable || strings.Contains(prelude, `\`):
	case atRule == "supports":
		_, ok := logic(tokens, supported)
		return !ok
	case atRule == "media" && len(tokens) > 0:
		return slices.ContainsFunc(syntax.Split(tokens), func(query []syntax.Token) bool {
			_, ok := Device{}.query(query)
			return !ok
		})
	}
	return false
}

func (d Device) query(tokens []syntax.Token) (truth Truth, ok bool) {
	if truth, ok := logic(tokens, d.feature); ok {
		return truth, true
	}
	negated := len(tokens) > 0 && tokens[0].Keyword() == "not"
	if negated || len(tokens) > 0 && tokens[0].Keyword() == "only" {
		tokens = tokens[1:]
	}
	if len(tokens) == 0 || tokens[0].Keyword() == "" {
		return No, false
	}
	truth = truthOf(tokens[0].Keyword() == "screen" || tokens[0].Keyword() == "all")
	if len(tokens) > 1 {
		rest, ok := logic(tokens[2:], d.feature)
		if !ok || tokens[1].Keyword() != "and" {
			return No, false
		}
		truth = truth.And(rest)
	}
	if negated {
		return truth.not(), true
	}
	return truth, true
}

func (d Device) feature(group []syntax.Token) Truth {
	inside := syntax.Inside(group)
	switch {
	case group[0].Function() != "" || len(inside) == 0:
		return Unknown
	case len(inside) == 1:
		if _, measured := d.measure(inside[0].Keyword()); measured {
			return Yes
		}
		return d.discrete(inside[0].Keyword(), "")
	case inside[1].Type != css.ColonToken:
		return d.inRange(inside)
	}
	name, value := inside[0].Keyword(), inside[2:]
	if len(value) == 1 && value[0].Keyword() != "" {
		return d.discrete(name, value[0].Keyword())
	}
	if name, found := strings.CutPrefix(name, "min-"); found {
		return d.compare(name, ">=", value)
	}
	if name, found := strings.CutPrefix(name, "max-"); found {
		return d.compare(name, "<=", value)
	}
	return d.compare(name, "=", value)
}

// discrete decides a feature whose values are keywords. With no value, it asks for anything but none.
func (d Device) discrete(name, value string) Truth {
	var actual string
	switch name {
	case "orientation":
		if actual = "portrait"; d.Width > d.Height {
			actual = "landscape"
		}
	case "hover", "any-hover":
		if actual = "hover"; d.Touch {
			actual = "none"
		}
	case "pointer", "any-pointer":
		if actual = "fine"; d.Touch {
			actual = "coarse"
		}
	case "prefers-color-scheme", "prefers-contrast", "prefers-reduced-motion", "prefers-reduced-transparency",
		"forced-colors", "inverted-colors":
		return Sometimes
	default:
		return Unknown
	}
	return truthOf(value == actual || value == "" && actual != "none")
}

func (d Device) measure(name string) (value float64, known bool) {
	switch strings.TrimPrefix(name, "device-") {
	case "width":
		return d.Width, true
	case "height":
		return d.Height, true
	case "aspect-ratio":
		return d.Width / d.Height, true
	}
	return 0, false
}

var mirrored = strings.NewReplacer("<", ">", ">", "<")

// inRange reads width < 600px, 600px > width and 320px <= width < 600px.
func (d Device) inRange(tokens []syntax.Token) Truth {
	var terms [][]syntax.Token
	var signs []string
	for {
		at := slices.IndexFunc(tokens, func(t syntax.Token) bool { return t.IsDelim("<") || t.IsDelim(">") || t.IsDelim("=") })
		if at < 0 {
			terms = append(terms, tokens)
			break
		}
		sign, rest := tokens[at].Text, tokens[at+1:]
		if sign != "=" && len(rest) > 0 && rest[0].IsDelim("=") {
			sign, rest = sign+"=", rest[1:]
		}
		terms, signs, tokens = append(terms, tokens[:at]), append(signs, sign), rest
	}
	name := slices.IndexFunc(terms, func(term []syntax.Token) bool { return len(term) == 1 && term[0].Keyword() != "" })
	if name < 0 || len(terms) != 2 && (len(terms) != 3 || name != 1) {
		return Unknown
	}
	feature, truth := terms[name][0].Keyword(), Yes
	if name > 0 {
		truth = d.compare(feature, mirrored.Replace(signs[0]), terms[0])
	}
	if name < len(signs) {
		truth = truth.And(d.compare(feature, signs[name], terms[name+1]))
	}
	return truth
}

func (d Device) compare(feature, sign string, value []syntax.Token) Truth {
	actual, known := d.measure(feature)
	limit, readable := d.limit(feature, value)
	switch {
	case !known || !readable:
		return Unknown
	case calc.Exceeds(actual, limit):
		return truthOf(sign[0] == '>')
	case calc.Exceeds(limit, actual):
		return truthOf(sign[0] == '<')
	}
	return truthOf(strings.HasSuffix(sign, "="))
}

func (d Device) limit(feature string, value []syntax.Token) (limit float64, readable bool) {
	if !strings.HasSuffix(feature, "aspect-ratio") {
		length, err := calc.Parse(value)
		if err == nil {
			limit, err = length.Finite(d.Sizes())
		}
		return limit, err == nil
	}
	switch {
	case len(value) == 1:
		return number(value[0])
	case len(value) == 3 && value[1].IsDelim("/"):
		width, hasWidth := number(value[0])
		height, _ := number(value[2])
		return width / height, hasWidth && height > 0
	}
	return 0, false
}

func number(token syntax.Token) (float64, bool) {
	value, unit, ok := token.Quantity()
	return value, ok && unit == ""
}

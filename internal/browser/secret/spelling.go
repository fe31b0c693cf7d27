package secret

import (
	"html"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// view is a text in another spelling.
type view struct {
	text string
	// from holds, for each byte, the part of the original that it stands for. It is nil for the original itself.
	from []Span
}

func (v view) source(start, end int) Span {
	if v.from == nil {
		return Span{start, end}
	}
	return Span{v.from[start].Start, v.from[end-1].End}
}

// encoding is one way to escape characters.
type encoding struct {
	// start begins each escape.
	start   string
	pattern *regexp.Regexp
	decode  func(escape string) string
}

var encodings = []encoding{
	// CSS identifiers, and strings in JavaScript, JSON and Go.
	{`\`, regexp.MustCompile(`(?s)\\(?:u[[:xdigit:]]{4}|[[:xdigit:]]{1,6} ?|.)`), decodeBackslash},
	{"&", regexp.MustCompile(`&#?\w+;`), html.UnescapeString},
	{"%", regexp.MustCompile(`%[[:xdigit:]]{2}`), func(escape string) string {
		decoded, _ := url.PathUnescape(escape)
		return decoded
	}},
}

func decodeBackslash(escape string) string {
	rest := escape[1:]
	if code, err := strconv.ParseInt(strings.TrimSpace(strings.TrimPrefix(rest, "u")), 16, 32); err == nil {
		return string(rune(code))
	} else if rest == "n" || rest == "r" || rest == "t" {
		return " "
	}
	return rest
}

// maxNesting allows for an address within an address, quoted in a message.
const maxNesting = 3

// decodings gives a text as it is, and after each step of decoding it, since what looks like an escape may be none.
func decodings(text string) []view {
	views := []view{{text: text}}
	for range maxNesting {
		for _, e := range encodings {
			last := views[len(views)-1]
			if !strings.Contains(last.text, e.start) {
				continue
			}
			if decoded := e.apply(last); decoded.text != last.text {
				views = append(views, decoded)
			}
		}
	}
	return views
}

func (e encoding) apply(v view) view {
	var text []byte
	from, done := make([]Span, 0, len(v.text)), 0
	keepUpTo := func(end int) {
		for ; done < end; done++ {
			text, from = append(text, v.text[done]), append(from, v.source(done, done+1))
		}
	}
	for _, at := range e.pattern.FindAllStringIndex(v.text, -1) {
		keepUpTo(at[0])
		for _, b := range []byte(e.decode(v.text[at[0]:at[1]])) {
			text, from = append(text, b), append(from, v.source(at[0], at[1]))
		}
		done = at[1]
	}
	keepUpTo(len(v.text))
	return view{string(text), from}
}

// folding says which differences between two texts do not count. Letter case and invisible characters never do.
type folding int

const (
	// oneSpace takes any run of white space and plus signs for one space.
	oneSpace folding = iota
	// noSpace drops them, as when a token is shown in groups.
	noSpace
	// noPunctuation keeps only letters and digits, as when a token has become an id or several classes.
	noPunctuation
	foldings
)

// minTokenLength is that of a text which no words of a page spell by chance.
const minTokenLength = 12

func foldingsFor(secret string) []folding {
	isLong := func(f folding) bool { return len(f.apply(view{text: secret}).text) >= minTokenLength }
	switch {
	case isLong(noPunctuation) && strings.ContainsAny(secret, "0123456789"):
		return []folding{oneSpace, noPunctuation}
	case isLong(noSpace):
		return []folding{oneSpace, noSpace}
	}
	return []folding{oneSpace}
}

func (f folding) apply(v view) view {
	text, from := make([]byte, 0, len(v.text)), make([]Span, 0, len(v.text))
	for at, size := 0, 0; at < len(v.text); at += size {
		var letter rune
		letter, size = utf8.DecodeRuneInString(v.text[at:])
		if letter == '+' || unicode.IsSpace(letter) {
			letter = ' '
		}
		if f.drops(letter) || letter == ' ' && len(text) > 0 && text[len(text)-1] == ' ' {
			continue
		}
		for text = utf8.AppendRune(text, unicode.ToLower(unicode.ToUpper(letter))); len(from) < len(text); {
			from = append(from, v.source(at, at+size))
		}
	}
	return view{string(text), from}
}

func (f folding) drops(letter rune) bool {
	switch f {
	case noSpace:
		return letter == ' ' || unicode.Is(unicode.Cf, letter)
	case noPunctuation:
		return !unicode.IsLetter(letter) && !unicode.IsDigit(letter) && letter != '…'
	default:
		return unicode.Is(unicode.Cf, letter)
	}
}

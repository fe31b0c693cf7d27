// Package secret finds a secret in a text, even if a page, a selector or a URL has changed its case, spacing or encoding.
package secret

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

const (
	// Mark replaces a secret.
	Mark = "[secret]"
	// minLength is the shortest text that is looked for: a secret in another spelling, or its start before an ellipsis.
	minLength = 4
	ellipsis  = "…"
)

// Set holds the texts that go into no report. The zero Set is ready, and several goroutines may use it.
type Set struct {
	mutex sync.RWMutex
	texts []string
	// needles holds the secrets as each folding writes them.
	needles [foldings][]string
}

// Add takes more secrets.
func (s *Set) Add(texts ...string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, text := range texts {
		if text == "" || slices.Contains(s.texts, text) {
			continue
		}
		s.texts = append(s.texts, text)
		for _, spelling := range decodings(text) {
			for _, f := range foldingsFor(spelling.text) {
				if needle := strings.TrimSpace(f.apply(spelling).text); len(needle) >= minLength && !slices.Contains(s.needles[f], needle) {
					s.needles[f] = append(s.needles[f], needle)
				}
			}
		}
	}
}

// All lists the secrets, also as a URL would spell them, for a renderer that compares texts as they are.
func (s *Set) All() (all []string) {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	for _, text := range s.texts {
		all = append(all, text, url.QueryEscape(text), url.PathEscape(text))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Span is the bytes of a text from Start up to End.
type Span struct{ Start, End int }

// Find gives the places of the secrets in a text, in order and without overlaps. One that an ellipsis has cut short counts too.
func (s *Set) Find(text string) (found []Span) {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	if len(s.texts) == 0 {
		return nil
	}
	found = occurrences(view{text: text}, s.texts)
	for _, spelling := range decodings(text) {
		for f, needles := range s.needles {
			if len(needles) > 0 {
				folded := folding(f).apply(spelling)
				found = slices.Concat(found, occurrences(folded, needles), cutShort(folded, needles))
			}
		}
	}
	marks := occurrences(view{text: text}, []string{Mark})
	return joined(slices.DeleteFunc(found, func(span Span) bool {
		return slices.ContainsFunc(marks, func(mark Span) bool { return mark.Start <= span.Start && span.End <= mark.End })
	}))
}

// Hide replaces each secret in a text with Mark.
func (s *Set) Hide(text string) string {
	for _, span := range slices.Backward(s.Find(text)) {
		text = text[:span.Start] + Mark + text[span.End:]
	}
	return text
}

// Shorten cuts a text that may hold a secret. The ellipsis lets Find see the start of one.
func Shorten(text string, maxLetters int) string {
	if utf8.RuneCountInString(text) <= maxLetters {
		return text
	}
	return string([]rune(text)[:maxLetters]) + ellipsis
}

func occurrences(v view, needles []string) (found []Span) {
	for _, needle := range needles {
		for from := 0; ; {
			at := strings.Index(v.text[from:], needle)
			if at < 0 {
				break
			}
			from += at + len(needle)
			found = append(found, v.source(from-len(needle), from))
		}
	}
	return found
}

// cut matches an ellipsis, with what it has left of an escape before it.
var cut = regexp.MustCompile(`(?:%[[:xdigit:]]?|\\| )?(…|\.\.\.)`)

// minLengthBeforeDots is longer than the "Loading" of "Loading...".
const minLengthBeforeDots = 8

func cutShort(v view, needles []string) (found []Span) {
	if !strings.Contains(v.text, ellipsis) && !strings.Contains(v.text, "...") {
		return nil
	}
	for _, at := range cut.FindAllStringSubmatchIndex(v.text, -1) {
		before, least := v.text[:at[0]], minLength
		if v.text[at[2]:at[3]] != ellipsis {
			least = minLengthBeforeDots
		}
		for _, needle := range needles {
			for from := max(0, len(before)-len(needle)); ; from++ {
				next := strings.Index(before[from:], needle[:min(least, len(needle))])
				if next < 0 {
					break
				} else if from += next; strings.HasPrefix(needle, before[from:]) {
					found = append(found, v.source(from, at[2]))
					break
				}
			}
		}
	}
	return found
}

func joined(spans []Span) (apart []Span) {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	for _, span := range spans {
		if last := len(apart) - 1; last >= 0 && span.Start < apart[last].End {
			apart[last].End = max(apart[last].End, span.End)
		} else {
			apart = append(apart, span)
		}
	}
	return apart
}

package indexeddb

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const (
	// maxOtherSecrets bounds the values whose field does not call them a secret. A cache may hold thousands, and each is
	// looked for in every text of a report.
	maxOtherSecrets = 500
	// Words that are joined into something longer than this are taken for a passphrase.
	maxIdentifierLength = 15
)

var (
	secretField = regexp.MustCompile(`(?i)(?:token|secret|jwt|password|passphrase|credential|api_?key|private_?key|session_?id)s?$|^(?:access|refresh)$`)
	word        = regexp.MustCompile(`^(?:\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}'’]{1,24}|\p{Lu}{1,15})$`)
	identifier  = regexp.MustCompile(`^(?:\p{Lu}?\p{Ll}{2,}[-_.:/]?)+$|^(?:\p{Lu}+[-_]?)+$`)
	// Reports are full of dates, paths and addresses. One with a query or a password may be signed.
	dateOrPlace = regexp.MustCompile(`^\d{4}-\d\d-\d\d(?:T[\d:.+Z-]+)?$|^[\d:]{5,8}:\d\d$|^(?:https?://|/)[^?#@]*$`)
)

// Secrets gives the strings in the records' values that have at least minLength bytes. It leaves out field names, and
// ordinary words unless their field calls them a secret: Firebase stores "password" as the name of a provider.
func Secrets(databases []Database, minLength int) []string {
	found := secretFinder{minLength: minLength, named: map[string]bool{}, other: map[string]bool{}}
	for _, database := range databases {
		for _, store := range database.Stores {
			for _, record := range store.Records {
				key, _ := record.Key.(string)
				found.inPlain(key, record.Value)
				found.inEncoded(key, record.ValueEncoded)
			}
		}
	}
	other := slices.Sorted(maps.Keys(found.other))
	slices.SortStableFunc(other, func(a, b string) int { return len(b) - len(a) })
	return append(slices.Sorted(maps.Keys(found.named)), other[:min(len(other), maxOtherSecrets)]...)
}

type secretFinder struct {
	minLength    int
	named, other map[string]bool
}

func (f secretFinder) inText(field, text string) {
	var inner any
	switch {
	case len(text) < f.minLength:
	case strings.ContainsAny(text[:1], `{["`) && json.Unmarshal([]byte(text), &inner) == nil:
		f.inPlain(field, inner)
	default:
		if secretField.MatchString(field) {
			f.named[text] = true
		}
		// A page may show the token of "Bearer TOKEN" alone.
		for piece := range strings.FieldsSeq(text) {
			if len(piece) >= f.minLength && !isOrdinary(piece) && !f.named[piece] {
				f.other[piece] = true
			}
		}
	}
}

func isOrdinary(text string) bool {
	bare := strings.TrimFunc(text, unicode.IsPunct)
	return word.MatchString(bare) || len(bare) <= maxIdentifierLength && identifier.MatchString(bare) || dateOrPlace.MatchString(text)
}

func (f secretFinder) inPlain(field string, value any) {
	switch value := value.(type) {
	case string:
		f.inText(field, value)
	case []any:
		for _, item := range value {
			f.inPlain(field, item)
		}
	case map[string]any:
		for name, item := range value {
			f.inPlain(name, item)
		}
	}
}

// inEncoded reads both of Playwright's encodings: ["o", name, value, …] and {o: [{k: name, v: value}, …]}.
func (f secretFinder) inEncoded(field string, value any) {
	switch value := value.(type) {
	case string:
		f.inText(field, value)
	case []any:
		for at := 1; at < len(value); at++ {
			if hasNames := value[0] == "o" || value[0] == "m"; !hasNames {
				f.inEncoded(field, value[at])
			} else if name, _ := value[at-1].(string); at%2 == 0 {
				f.inEncoded(name, value[at])
			}
		}
	case map[string]any:
		items, _ := value["a"].([]any)
		for _, item := range items {
			f.inEncoded(field, item)
		}
		entries, _ := value["o"].([]any)
		for _, entry := range entries {
			pair, _ := entry.(map[string]any)
			name, _ := pair["k"].(string)
			f.inEncoded(name, pair["v"])
		}
	}
}

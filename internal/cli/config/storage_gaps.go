package config

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/engine/targets"
)

// maxNamed bounds the hosts or cookies in one reason.
const maxNamed = 5

// partNames are for the parts that Playwright can save, and that cannot be restored.
var partNames = map[string]string{"opfs": "the origin private file system (opfs)", "credentials": "passkeys (credentials)"}

// Unrestored says what the storage state holds that the pages of these origins are not given.
func (l *Login) Unrestored(origins []string) (reasons []string) {
	s := l.state
	if s == nil || len(origins) == 0 {
		return nil
	}
	var others, expired, insecure []string
	unknown := unknownParts(s.parts, "cookies", "origins")
	for _, stored := range s.Origins {
		if slices.Contains(origins, targets.Origin(stored.Origin)) {
			unknown = append(unknown, unknownParts(stored.parts, "origin", "localStorage", "indexedDB")...)
		} else if len(unknownParts(stored.parts, "origin")) > 0 {
			others = append(others, stored.Origin)
		}
	}
	for _, cookie := range s.Cookies {
		var isOurs, isSent bool
		for _, origin := range origins {
			if address, err := url.Parse(origin); err == nil && cookie.isFor(address) {
				isOurs, isSent = true, isSent || cookie.isSentTo(address)
			}
		}
		switch {
		case !isOurs:
			others = append(others, strings.TrimPrefix(cookie.Domain, "."))
		case cookie.hasExpired():
			expired = append(expired, cookie.Name)
		case !isSent:
			insecure = append(insecure, cookie.Name)
		}
	}
	add := func(what string, names []string) {
		if names = slices.Compact(slices.Sorted(slices.Values(names))); len(names) > maxNamed {
			names = append(names[:maxNamed], fmt.Sprintf("and %d more", len(names)-maxNamed))
		}
		if len(names) > 0 {
			reasons = append(reasons, fmt.Sprintf("%s holds %s: %s", s.path, what, strings.Join(names, ", ")))
		}
	}
	add("parts that the audit cannot restore", unknown)
	add("cookies or storage of other sites than the audited ones, which were not restored", others)
	add("cookies that have expired", expired)
	add("Secure cookies, which plain HTTP does not carry", insecure)
	return reasons
}

// unknownParts leaves out those that are empty.
func unknownParts(parts map[string]json.RawMessage, known ...string) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		isKnown := slices.ContainsFunc(known, func(each string) bool { return strings.EqualFold(each, name) })
		if isKnown || isEmptyJSON(parts[name]) {
			continue
		} else if described, found := partNames[name]; found {
			name = described
		}
		names = append(names, name)
	}
	return names
}

func isEmptyJSON(text json.RawMessage) bool {
	return slices.Contains([]string{"", "null", "[]", "{}"}, strings.Join(strings.Fields(string(text)), ""))
}

package secret

import (
	"regexp"
	"slices"
)

var tokenInJSON = regexp.MustCompile(`(?i)(?:token|secret|jwt|key|auth|access|refresh|session|sid|password)\w*"\s*:\s*"([^"\s]+)"`)

// WithTokens adds to stored values the tokens in those that are JSON, such as {"access":"…"}, since a page would show one
// alone. It leaves out whatever is shorter than minLength.
func WithTokens(values []string, minLength int) (secrets []string) {
	for _, value := range values {
		secrets = append(secrets, value)
		for _, spelling := range decodings(value) {
			for _, match := range tokenInJSON.FindAllStringSubmatch(spelling.text, -1) {
				secrets = append(secrets, match[1])
			}
		}
	}
	return slices.DeleteFunc(secrets, func(text string) bool { return len(text) < minLength })
}

package config

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/browser/secret"
)

// minVariableLength excludes a value such as "1" or "en", which would garble a report if it were hidden.
const minVariableLength = 4

// Secret is the value of an environment variable.
type Secret struct {
	Variable, Text string
	inTarget       bool
}

// Hidden gives all the texts to keep out of reports, the passwords in the targets' addresses among them.
func (c *Config) Hidden(targets []string) []string {
	hidden := c.Login.Secrets()
	for _, secret := range c.Secrets {
		hidden = append(hidden, secret.Text)
	}
	for _, target := range targets {
		if address, err := url.Parse(target); err == nil {
			password, _ := address.User.Password()
			hidden = append(hidden, password)
		}
	}
	return slices.DeleteFunc(hidden, func(text string) bool { return len(text) < minVariableLength })
}

var userInfo = regexp.MustCompile(`(?i)\b(https?://)[^/?#\s]*@`)

// Conceal removes the secrets from a page's name. A variable is shown as ${NAME}, so that the name is the same in every
// deployment.
func (c *Config) Conceal(name string) string {
	var pairs []string
	for _, secret := range slices.SortedStableFunc(slices.Values(c.Secrets), func(a, b Secret) int { return len(b.Text) - len(a.Text) }) {
		if text := strings.TrimSuffix(secret.Text, "/"); secret.inTarget && len(text) >= minVariableLength {
			pairs = append(pairs, text, "${"+secret.Variable+"}")
		}
	}
	name = userInfo.ReplaceAllString(strings.NewReplacer(pairs...).Replace(name), "$1")
	before, query, hasQuery := strings.Cut(name, "?")
	if !hasQuery {
		return name
	}
	// A path is left alone: a user's name, such as "admin", is no secret there, and two pages must not become one.
	var secrets secret.Set
	secrets.Add(c.Hidden(nil)...)
	return before + "?" + secrets.Hide(query)
}

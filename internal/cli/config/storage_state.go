package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/store/textfile"
)

const (
	maxStorageStateSize = 16 << 20
	// A site stores settings beside its tokens, and they are shorter than this.
	minStoredSecretLength = 8
)

// storageState is the file that Playwright's context.storageState() writes.
type storageState struct {
	path    string
	Cookies []struct {
		Name, Value, Domain, Path string
		// Expires is in Unix seconds, or -1 for a session cookie.
		Expires          float64
		Secure, HTTPOnly bool
	}
	Origins []struct {
		Origin       string
		LocalStorage []struct{ Name, Value string }
	}
}

// ReadStorageState takes cookies and local storage from a file of Playwright's.
func (l *Login) ReadStorageState(path string) error {
	text, err := readText(path, maxStorageStateSize)
	if err != nil {
		return err
	}
	state := &storageState{path: path}
	err = json.Unmarshal(text, state)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s:%d: this is not valid JSON: save the storage state again", path, textfile.LineAt(text, int(syntax.Offset)))
	}
	if err != nil || len(state.Cookies)+len(state.Origins) == 0 {
		return fmt.Errorf("%s is not a storage state with cookies or origins: save one with Playwright's storageState(), once logged in", path)
	}
	l.state = state
	return nil
}

// CheckStorageState fails if there is a storage state and it has no login for any of the origins.
func (l *Login) CheckStorageState(origins []string) error {
	serves := func(origin string) bool {
		part := l.state.part(origin)
		return len(part.Cookies)+len(part.LocalStorage) > 0
	}
	if l.state == nil || len(origins) == 0 || slices.ContainsFunc(origins, serves) {
		return nil
	}
	return fmt.Errorf("%s holds nothing for %s, or it has expired: log in at that address and save it again", l.state.path, strings.Join(origins, " or "))
}

func (s *storageState) part(origin string) (part contract.Credentials) {
	address, err := url.Parse(origin)
	if s == nil || err != nil {
		return part
	}
	for _, cookie := range s.Cookies {
		host, domain := address.Hostname(), strings.Trim(strings.ToLower(cookie.Domain), "[]")
		ours := domain == host || strings.HasPrefix(domain, ".") && strings.HasSuffix("."+host, domain)
		if ours && (cookie.Expires <= 0 || cookie.Expires > float64(time.Now().Unix())) && (!cookie.Secure || targets.IsSecure(address)) {
			part.Cookies = append(part.Cookies, contract.Cookie{Name: cookie.Name, Value: cookie.Value, Path: cookie.Path, Secure: cookie.Secure, HTTPOnly: cookie.HTTPOnly})
		}
	}
	for _, stored := range s.Origins {
		if targets.Origin(stored.Origin) == origin {
			part.LocalStorage = map[string]string{}
			for _, item := range stored.LocalStorage {
				part.LocalStorage[item.Name] = item.Value
			}
		}
	}
	return part
}

// tokenInJSON finds the tokens in a stored value such as {"access":"…"}, which a page would show alone.
var tokenInJSON = regexp.MustCompile(`(?i)(?:token|secret|jwt|key|auth|access|refresh|session)\w*"\s*:\s*"([^"\s]+)"`)

func (s *storageState) secrets() (secrets []string) {
	if s == nil {
		return nil
	}
	for _, cookie := range s.Cookies {
		secrets = append(secrets, cookie.Value)
	}
	for _, stored := range s.Origins {
		for _, item := range stored.LocalStorage {
			secrets = append(secrets, item.Value)
			for _, match := range tokenInJSON.FindAllStringSubmatch(item.Value, -1) {
				secrets = append(secrets, match[1])
			}
		}
	}
	return slices.DeleteFunc(secrets, func(text string) bool { return len(text) < minStoredSecretLength })
}

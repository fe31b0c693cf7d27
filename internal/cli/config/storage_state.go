package config

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/secret"
	"github.com/koder-dev/koder-audit/internal/engine/indexeddb"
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
	Cookies []storedCookie
	Origins []storedOrigin
	// parts holds every key of the file, known or not.
	parts map[string]json.RawMessage
}

type storedCookie struct {
	Name, Value, Domain, Path string
	// Expires is in Unix seconds, or -1 for a session cookie.
	Expires          float64
	Secure, HTTPOnly bool
}

type storedOrigin struct {
	Origin       string
	LocalStorage []struct{ Name, Value string }
	IndexedDB    json.RawMessage

	databases []indexeddb.Database
	parts     map[string]json.RawMessage
}

func (o *storedOrigin) UnmarshalJSON(text []byte) error {
	type fields storedOrigin
	return errors.Join(json.Unmarshal(text, (*fields)(o)), json.Unmarshal(text, &o.parts))
}

// ReadStorageState takes cookies, local storage and IndexedDB from a file of Playwright's.
func (l *Login) ReadStorageState(path string) error {
	text, err := readText(path, maxStorageStateSize)
	if err != nil {
		return err
	}
	state := &storageState{path: path}
	err = cmp.Or(json.Unmarshal(text, state), json.Unmarshal(text, &state.parts))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s:%d: this is not valid JSON: save the storage state again", path, textfile.LineAt(text, int(syntax.Offset)))
	}
	if err != nil || len(state.Cookies)+len(state.Origins) == 0 {
		return fmt.Errorf("%s is not a storage state with cookies or origins: save one with Playwright's storageState({ indexedDB: true }), once logged in", path)
	}
	for i, stored := range state.Origins {
		if state.Origins[i].databases, err = indexeddb.Parse(string(stored.IndexedDB)); err != nil {
			return fmt.Errorf("%s: %w: save the storage state again", path, err)
		}
	}
	l.state = state
	return nil
}

// CheckStorageState fails if there is a storage state and it has no login for any of the origins.
func (l *Login) CheckStorageState(origins []string) error {
	serves := func(origin string) bool { return !l.state.part(origin).Empty() }
	if l.state == nil || len(origins) == 0 || slices.ContainsFunc(origins, serves) {
		return nil
	}
	return fmt.Errorf("%s holds nothing for %s, or it has expired: log in at that address and save it again", l.state.path, strings.Join(origins, " or "))
}

func (c storedCookie) isFor(address *url.URL) bool {
	host, domain := address.Hostname(), strings.Trim(strings.ToLower(c.Domain), "[]")
	return domain == host || strings.HasPrefix(domain, ".") && strings.HasSuffix("."+host, domain)
}

func (c storedCookie) hasExpired() bool {
	return c.Expires > 0 && c.Expires <= float64(time.Now().Unix())
}

func (c storedCookie) isSentTo(address *url.URL) bool {
	return c.isFor(address) && !c.hasExpired() && (!c.Secure || targets.IsSecure(address))
}

func (s *storageState) part(origin string) (part contract.Credentials) {
	address, err := url.Parse(origin)
	if s == nil || err != nil {
		return part
	}
	for _, cookie := range s.Cookies {
		if cookie.isSentTo(address) {
			part.Cookies = append(part.Cookies, contract.Cookie{Name: cookie.Name, Value: cookie.Value, Path: cookie.Path, Secure: cookie.Secure, HTTPOnly: cookie.HTTPOnly})
		}
	}
	for _, stored := range s.Origins {
		if targets.Origin(stored.Origin) != origin {
			continue
		}
		if part.LocalStorage == nil {
			part.LocalStorage = map[string]string{}
		}
		for _, item := range stored.LocalStorage {
			part.LocalStorage[item.Name] = item.Value
		}
		if len(stored.databases) > 0 {
			part.IndexedDB = string(stored.IndexedDB)
		}
	}
	return part
}

func (s *storageState) secrets() (secrets []string) {
	if s == nil {
		return nil
	}
	var values []string
	for _, cookie := range s.Cookies {
		values = append(values, cookie.Value)
	}
	for _, stored := range s.Origins {
		secrets = append(secrets, indexeddb.Secrets(stored.databases, minStoredSecretLength)...)
		for _, item := range stored.LocalStorage {
			values = append(values, item.Value)
		}
	}
	return append(secrets, secret.WithTokens(values, minStoredSecretLength)...)
}

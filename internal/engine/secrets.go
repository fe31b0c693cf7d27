package engine

import (
	"maps"
	"net/url"
	"slices"
	"sync"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/secret"
)

// shortestToken tells what a login left from a setting such as a language, which would garble a report if hidden.
const shortestToken = 12

// secrets are the texts that go into no report.
type secrets struct {
	mutex sync.RWMutex
	// texts has the longest first, since one may hold another.
	texts []string
}

func newSecrets(texts []string) *secrets {
	s := &secrets{}
	s.add(texts)
	return s
}

func (s *secrets) add(texts []string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, text := range texts {
		if text != "" {
			s.texts = addNew(addNew(addNew(s.texts, text), url.QueryEscape(text)), url.PathEscape(text))
		}
	}
	slices.SortStableFunc(s.texts, func(a, b string) int { return len(b) - len(a) })
}

// learn adds the tokens that a login has left.
func (s *secrets) learn(held contract.Credentials) {
	values := slices.AppendSeq(slices.Collect(maps.Values(held.LocalStorage)), maps.Values(held.SessionStorage))
	for _, cookie := range held.Cookies {
		values = append(values, cookie.Value)
	}
	s.add(slices.DeleteFunc(values, func(value string) bool { return len(value) < shortestToken }))
}

func (s *secrets) all() []string {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	return slices.Clone(s.texts)
}

func (s *secrets) hide(text string) string {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	for _, each := range s.texts {
		text = secret.Hide(text, each)
	}
	return text
}

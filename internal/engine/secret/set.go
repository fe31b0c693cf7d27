package secret

import (
	"net/url"
	"slices"
	"sync"
)

// Set holds the texts that go into no report. The zero Set is ready, and several goroutines may use it.
type Set struct {
	mutex sync.RWMutex
	// texts has the longest first, since one may hold another.
	texts []string
}

// Add also adds each text as a URL would spell it.
func (s *Set) Add(texts ...string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, text := range texts {
		for _, spelling := range []string{text, url.QueryEscape(text), url.PathEscape(text)} {
			if spelling != "" && !slices.Contains(s.texts, spelling) {
				s.texts = append(s.texts, spelling)
			}
		}
	}
	slices.SortStableFunc(s.texts, func(a, b string) int { return len(b) - len(a) })
}

// All lists the secrets.
func (s *Set) All() []string {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	return slices.Clone(s.texts)
}

// Hide replaces each of them in a text.
func (s *Set) Hide(text string) string {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	for _, each := range s.texts {
		text = Hide(text, each)
	}
	return text
}

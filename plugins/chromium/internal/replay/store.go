package replay

import (
	"math"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const (
	// MaxBody bounds one answer that is kept, and maxBytes all of them. Those that were used longest ago go first.
	MaxBody  = 8 << 20
	maxBytes = 32 << 20
	// entryBytes is about what an answer takes beside its body.
	entryBytes = 2 << 10
	maxStates  = 4096
	// bodyWait is how long other tabs wait for a body that has begun to arrive. It may be a stream that never ends.
	bodyWait = time.Second
)

// Store holds the answers of every run. It is safe for concurrent use.
type Store struct {
	mutex   sync.Mutex
	entries *simplelru.LRU[key, *entry]
	bytes   int
	states  *simplelru.LRU[key, *state]
}

// entry is an answer, or the place for one that is on its way.
type entry struct {
	// settled is closed when it is of no use to wait any longer.
	settled chan struct{}
	settle  func()
	device  string
	answer  *Answer
	asked   time.Time
	// took is the time from the request to the end of the answer.
	took time.Duration
	// approvedFor holds the pages to which it may be given at once.
	approvedFor sync.Map
}

func (e *entry) size() int {
	if e.answer == nil {
		return entryBytes
	}
	return entryBytes + len(e.answer.Body)
}

// NewStore returns an empty one.
func NewStore() *Store {
	s := &Store{}
	s.entries, _ = simplelru.NewLRU(math.MaxInt, func(_ key, e *entry) {
		s.bytes -= e.size()
		e.settle()
	})
	s.states, _ = simplelru.NewLRU[key, *state](maxStates, nil)
	return s
}

// claim gives the entry for a key. If it is new, the caller must fill it or give it up.
func (s *Store) claim(k key, device string) (e *entry, isNew bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if e, found := s.entries.Get(k); found {
		return e, false
	}
	e = &entry{settled: make(chan struct{}), device: device, asked: time.Now()}
	e.settle = sync.OnceFunc(func() { close(e.settled) })
	s.entries.Add(k, e)
	s.grow(e.size())
	return e, true
}

func (s *Store) grow(by int) {
	for s.bytes += by; s.bytes > maxBytes; {
		s.entries.RemoveOldest()
	}
}

func (s *Store) answerOf(e *entry) *Answer {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return e.answer
}

// slowFrom is the least delay that a page may notice.
const slowFrom = 100 * time.Millisecond

// delayOf is the time that a page must wait for an answer.
func (s *Store) delayOf(e *entry, page string) time.Duration {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if _, approved := e.approvedFor.Load(page); approved || e.took < slowFrom {
		return 0
	}
	return e.took
}

// Recording is the place for the answer to a request that has gone to the server. Other tabs wait for it.
type Recording struct {
	store *Store
	key   key
	entry *entry
}

// Begun says that the headers have arrived.
func (r *Recording) Begun() { time.AfterFunc(bodyWait, r.entry.settle) }

// Finish takes nil if there is no answer to keep. Only its first call counts.
func (r *Recording) Finish(answer *Answer) {
	s := r.store
	s.mutex.Lock()
	defer s.mutex.Unlock()
	defer r.entry.settle()
	if current, _ := s.entries.Peek(r.key); current != r.entry || r.entry.answer != nil {
		return
	} else if answer == nil || answer.isPassing() || len(answer.Body) > MaxBody {
		s.entries.Remove(r.key)
		return
	}
	r.entry.answer, r.entry.took = answer, time.Since(r.entry.asked)
	s.grow(len(answer.Body))
}

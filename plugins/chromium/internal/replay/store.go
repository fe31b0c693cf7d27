package replay

import (
	"math"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const (
	// MaxBody bounds one answer that is kept, and shelfBytes those of one shelf.
	MaxBody    = 4 << 20
	shelfBytes = 12 << 20
	// entryBytes is about what an answer takes beside its body.
	entryBytes = 2 << 10
	maxStates  = 4096
	// bodyWait is how long other tabs wait for a body that has begun to arrive. It may be a stream that never ends.
	bodyWait = time.Second
	// slowFrom is the least delay that a page may notice.
	slowFrom = 100 * time.Millisecond
)

// Store holds the answers of every run. It is safe for concurrent use.
type Store struct {
	// Assets have a shelf of their own, so that a page's images cannot push out its data.
	assets, data *shelf
	states       *lru.Cache[key, *state]
}

// NewStore returns an empty one.
func NewStore() *Store {
	states, _ := lru.New[key, *state](maxStates)
	return &Store{assets: newShelf(), data: newShelf(), states: states}
}

func (s *Store) shelfFor(kind Kind) *shelf {
	if kind == Asset {
		return s.assets
	}
	return s.data
}

// shelf drops the answers that were used longest ago.
type shelf struct {
	mutex   sync.Mutex
	entries *simplelru.LRU[key, *Recording]
	bytes   int
}

func newShelf() *shelf {
	s := &shelf{}
	s.entries, _ = simplelru.NewLRU(math.MaxInt, func(_ key, r *Recording) {
		s.bytes -= r.bytes
		r.settle()
	})
	return s
}

// claim gives the recording for a key. If it is new, the caller must finish it.
func (s *shelf) claim(k key, device string) (r *Recording, isNew bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if r, found := s.entries.Get(k); found {
		return r, false
	}
	r = &Recording{shelf: s, key: k, device: device, asked: time.Now(), settled: make(chan struct{})}
	r.settle = sync.OnceFunc(func() { close(r.settled) })
	s.entries.Add(k, r)
	s.grow(r, entryBytes)
	return r, true
}

func (s *shelf) grow(r *Recording, by int) {
	r.bytes += by
	for s.bytes += by; s.bytes > shelfBytes; {
		s.entries.RemoveOldest()
	}
}

// Recording is the answer to one request, or the place for it while other tabs wait.
type Recording struct {
	shelf  *shelf
	key    key
	bytes  int
	device string
	asked  time.Time
	// settled is closed when it is of no use to wait any longer.
	settled chan struct{}
	settle  func()
	answer  atomic.Pointer[Answer]
	// took is the time from the request to the end of the answer. It is set before the answer is.
	took time.Duration
	// approvedFor holds the pages to which it may be given at once.
	approvedFor sync.Map
}

// Begun says that the headers have arrived.
func (r *Recording) Begun() { time.AfterFunc(bodyWait, r.settle) }

// Finish takes nil if there is no answer to keep. Only its first call counts.
func (r *Recording) Finish(answer *Answer) {
	s := r.shelf
	s.mutex.Lock()
	defer s.mutex.Unlock()
	defer r.settle()
	if current, _ := s.entries.Peek(r.key); current != r || r.answer.Load() != nil {
		return
	} else if answer == nil || answer.isPassing() || len(answer.Body) > MaxBody {
		s.entries.Remove(r.key)
		return
	}
	r.took = time.Since(r.asked)
	r.answer.Store(answer)
	s.grow(r, len(answer.Body))
}

// delayFor is the time that a page must wait for the answer.
func (r *Recording) delayFor(page string) time.Duration {
	if _, approved := r.approvedFor.Load(page); approved || r.answer.Load() == nil || r.took < slowFrom {
		return 0
	}
	return r.took
}

package browser

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/matrix"
)

// pageMemory is what the loads of a page have shown, so that later ones skip the work that brings nothing. The sessions
// of one run share it.
type pageMemory struct {
	// calm holds the stages in which nothing came that the sensor had not predicted. One with no class stands for any.
	calm lockedSet[stage]
	// fired holds the timers that have been seen to fire, which a timeout that is called off never does.
	fired lockedSet[string]
	// idle holds the timers that brought nothing.
	idle lockedSet[during]
	// unchangedByScroll holds where scrolling down the page changed nothing.
	unchangedByScroll lockedSet[scrollSetting]
	// timedOut holds what was waited for until the time ran out, and moving the elements that never stopped.
	timedOut, moving lockedSet[inState]
	// timeouts has one entry, which is what it waited for first, for each wait that ran out of time.
	timeouts lockedSet[inState]
	// scrolled holds the scrollers that input has moved, and reached a contract.Progress for each box that it has. A
	// failure is not shared, since it must happen again to count.
	scrolled lockedSet[inState]
	reached  sync.Map
	// resizing holds a resizeProof for each state in which that trial has begun, and replaying its *replayTrials.
	resizing, replaying sync.Map
}

// stage is one of the waits between a load and the first measurement, on one class of screen.
type stage struct {
	// steps are those taken so far, and scrolls counts the scrolling since.
	steps   string
	scrolls int
	class   string
}

type during struct {
	stage
	timer string
}

// inState is something of the layout state that some steps lead to.
type inState struct{ steps, name string }

type scrollSetting struct {
	steps    string
	viewport matrix.Viewport
	variant  matrix.VariantName
}

func stepsKey(steps []contract.Step) string { return fmt.Sprint(steps) }

// maxRemembered bounds the pages. One that is forgotten only takes longer.
const maxRemembered = 512

var memories, _ = lru.New[[2]string, *pageMemory](maxRemembered)

// SharesWithRun reports whether a session may use what the other sessions of its run have learned, received or opened.
func SharesWithRun(target contract.Target) bool { return target.Run != "" && !target.Fresh }

func memoryOf(target contract.Target) *pageMemory {
	memory := &pageMemory{}
	if !SharesWithRun(target) {
		return memory
	}
	if earlier, found, _ := memories.PeekOrAdd([2]string{target.Run, target.Location}, memory); found {
		return earlier
	}
	return memory
}

// namesIn lists those of one layout state.
func namesIn(set *lockedSet[inState], steps string) []string {
	names := []string{}
	for _, each := range set.list() {
		if each.steps == steps {
			names = append(names, each.name)
		}
	}
	return names
}

// lockedSet is safe for concurrent use. The zero value is empty.
type lockedSet[T comparable] struct {
	mutex   sync.Mutex
	members map[T]bool
}

func (s *lockedSet[T]) add(members ...T) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.members == nil {
		s.members = map[T]bool{}
	}
	for _, member := range members {
		s.members[member] = true
	}
}

func (s *lockedSet[T]) has(member T) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.members[member]
}

func (s *lockedSet[T]) list() []T {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.AppendSeq([]T{}, maps.Keys(s.members))
}

package report

import "maps"

// findingSets is a union-find structure over the positions of findings.
type findingSets struct {
	parent []int
	// provedOn holds, for the root of a set, the pages on which an experiment showed its cause.
	provedOn []map[string]bool
}

func newFindingSets(findings []Finding) findingSets {
	s := findingSets{make([]int, len(findings)), make([]map[string]bool, len(findings))}
	for i, f := range findings {
		if s.parent[i] = i; f.isProved() {
			s.provedOn[i] = map[string]bool{f.Target: true}
		}
	}
	return s
}

func (s findingSets) find(i int) int {
	for s.parent[i] != i {
		s.parent[i] = s.parent[s.parent[i]]
		i = s.parent[i]
	}
	return i
}

// roots gives first the one with more pages, so that only the fewer are ever gone through.
func (s findingSets) roots(a, b int) (large, small int) {
	if a, b = s.find(a), s.find(b); len(s.provedOn[a]) < len(s.provedOn[b]) {
		return b, a
	}
	return a, b
}

func (s findingSets) join(a, b int) {
	if large, small := s.roots(a, b); large != small {
		s.parent[small] = large
		maps.Copy(s.provedOn[large], s.provedOn[small])
	}
}

// joinAcrossPages leaves apart two causes that the experiments have told apart on some page.
func (s findingSets) joinAcrossPages(a, b int) {
	large, small := s.roots(a, b)
	if large == small {
		return
	}
	for page := range s.provedOn[small] {
		if s.provedOn[large][page] {
			return
		}
	}
	s.join(a, b)
}

// joinOnGuess never joins two proved causes.
func (s findingSets) joinOnGuess(a, b int) {
	if _, small := s.roots(a, b); len(s.provedOn[small]) == 0 {
		s.join(a, b)
	}
}

// joinEqual links each position to the last one before it with the same key. An empty key equals nothing.
func joinEqual(keys []string, link func(a, b int)) {
	last := map[string]int{}
	for i, key := range keys {
		if earlier, known := last[key]; known && key != "" {
			link(earlier, i)
		}
		last[key] = i
	}
}

package match

import "slices"

const unassigned = -1

// assign finds a greatest bipartite matching by augmenting paths, and returns each left index's partner.
// It asks fits once at most for a pair. With all set, it stops at the first index that can have no partner.
func assign(left, right int, all bool, fits func(i, j int) bool) []int {
	partners, owners := slices.Repeat([]int{unassigned}, left), slices.Repeat([]int{unassigned}, right)
	type answer struct{ known, fits bool }
	answers := make([][]answer, left)
	edge := func(i, j int) bool {
		if answers[i] == nil {
			answers[i] = make([]answer, right)
		}
		if !answers[i][j].known {
			answers[i][j] = answer{true, fits(i, j)}
		}
		return answers[i][j].fits
	}
	visited := make([]bool, right)
	var place func(i int) bool
	place = func(i int) bool {
		for j := range right {
			if owners[j] == unassigned && edge(i, j) {
				partners[i], owners[j] = j, i
				return true
			}
		}
		for j := range right {
			if owners[j] == unassigned || visited[j] || !edge(i, j) {
				continue
			}
			visited[j] = true
			if place(owners[j]) {
				partners[i], owners[j] = j, i
				return true
			}
		}
		return false
	}
	for i := range left {
		clear(visited)
		if !place(i) && all {
			break
		}
	}
	return partners
}

// Pairs reports whether each of n things can have a partner of its own among n others.
func Pairs(n int, fits func(i, j int) bool) bool {
	return !slices.Contains(assign(n, n, true, fits), unassigned)
}

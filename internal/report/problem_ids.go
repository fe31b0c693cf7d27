package report

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
)

// problemNames are what a finding would call its problem, from the shortest to the most exact. None holds a line, a
// port, a figure or the outcome of an experiment, since those change from one run to the next.
func (r *Report) problemNames(f Finding) [3]string {
	page := filepath.ToSlash(filepath.Clean(withoutOrigins(f.Target)))
	name := join("problem", f.Rule, cmp.Or(f.Element.subject(), figures.ReplaceAllString(withoutOrigins(f.Message), "#")))
	if r.Tool == CSSTool {
		name = join(name, page)
	}
	return [3]string{name, join(name, page), join(name, page, f.particulars())}
}

// nameProblems calls each problem after one of its findings, by the shortest name that no other problem has.
func (r *Report) nameProblems(problems []Problem) {
	names := make([][3]string, len(r.Findings))
	owners := owners{}
	for at, p := range problems {
		for _, i := range p.Findings {
			names[i] = r.problemNames(r.Findings[i])
			for _, name := range names[i] {
				owners.claim(digest(name), at)
			}
		}
	}
	fingerprints, uses := r.FindingFingerprints(), map[string]int{}
	for at := range problems {
		p := &problems[at]
		// The order of the pages has no say, and nor has a warning that comes and goes beside an error. An overflow
		// (A) comes first, since the other rules join it only as it grows.
		namesake := slices.MinFunc(p.Findings, func(a, b int) int {
			first, second := &r.Findings[a], &r.Findings[b]
			return cmp.Or(cmp.Compare(first.Severity, second.Severity), cmp.Compare(first.Category, second.Category), slices.Compare(names[a][:], names[b][:]))
		})
		for _, name := range names[namesake] {
			if p.ID = digest(name); owners[p.ID] == at {
				break
			}
		}
		if uses[p.ID]++; uses[p.ID] > 1 {
			p.ID = digest(join(p.ID, strconv.Itoa(uses[p.ID])))
		}
		for _, i := range p.Findings {
			p.Aliases = append(p.Aliases, fingerprints[i])
			for _, name := range names[i] {
				if id := digest(name); id != p.ID && owners[id] == at {
					p.Aliases = append(p.Aliases, id)
				}
			}
		}
		slices.Sort(p.Aliases)
		p.Aliases = slices.Compact(p.Aliases)
	}
}

// owners gives the position of the one problem that could have an id, or -1 if several could.
type owners map[string]int

func (o owners) claim(id string, problem int) {
	if earlier, known := o[id]; known && earlier != problem {
		problem = -1
	}
	o[id] = problem
}

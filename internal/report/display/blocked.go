package display

import (
	"fmt"

	"github.com/koder-dev/koder-audit/internal/report"
)

const maxScriptsOfOrigin = 3

// BlockedScripts lists what a summary of blocked scripts stands for. It names every origin.
func BlockedScripts(f report.Finding) (lines []string) {
	if len(f.Blocked) == 1 && len(f.Blocked[0].Targets) == 1 {
		return nil
	}
	var byOrigin groups[int]
	for i, script := range f.Blocked {
		byOrigin.add(script.Origin(), i)
	}
	for _, origin := range byOrigin.keys {
		members := byOrigin.members[origin]
		for _, i := range members[:min(len(members), maxScriptsOfOrigin)] {
			script := f.Blocked[i]
			where := script.Targets[0]
			if len(script.Targets) > 1 {
				where = Count(len(script.Targets), "page")
			}
			lines = append(lines, script.URL+" on "+where)
		}
		if left := len(members) - maxScriptsOfOrigin; left > 0 {
			lines = append(lines, fmt.Sprintf("and %d more from %s", left, origin))
		}
	}
	return lines
}

package shard

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
)

// Part is one shard's report, and the file that it came from.
type Part struct {
	File string
	*report.Report
}

// Merge gives the report that a single run would have made. It needs each shard of one run, once.
func Merge(parts []Part) (*report.Report, error) {
	ordered, err := inOrder(parts)
	if err != nil {
		return nil, err
	}
	first := ordered[0]
	all := &report.Report{Tool: first.Tool, Scope: first.Scope}
	if first.Baseline != nil {
		all.Baseline = &report.Baseline{File: first.Baseline.File, Entries: first.Baseline.Entries}
	}
	var nothingJudged []report.Failure
	someJudged := false
	for i, part := range ordered {
		all.Incomplete = all.Incomplete || part.Incomplete
		all.Targets = append(all.Targets, part.Targets...)
		all.Findings = append(all.Findings, part.Findings...)
		all.Skipped = append(all.Skipped, part.Skipped...)
		all.Harmless = append(all.Harmless, part.Harmless...)
		// Every shard repeats what concerns the whole run.
		for _, exemption := range part.Exemptions {
			if i == 0 || exemption.Target != "" {
				all.Exemptions = append(all.Exemptions, exemption)
			}
		}
		earlier, judgedNothing := all.Failures, false
		for _, failure := range part.Failures {
			// This failure applies to the run only if it applies to every shard that has pages.
			if failure.Kind == report.NothingJudged {
				nothingJudged, judgedNothing = []report.Failure{failure}, true
			} else if !slices.Contains(earlier, failure) {
				all.Failures = append(all.Failures, failure)
			}
		}
		someJudged = someJudged || !judgedNothing && len(Take(Share{i + 1, len(ordered)}, part.Shard.Pages)) > 0
		if all.Baseline != nil {
			all.Baseline.Known = append(all.Baseline.Known, part.Baseline.Known...)
			all.Baseline.Fixed = append(all.Baseline.Fixed, part.Baseline.Fixed...)
			all.Baseline.NewErrors = append(all.Baseline.NewErrors, part.Baseline.NewErrors...)
		}
	}
	all.Skipped = report.WithoutRepeats(all.Skipped)
	if !someJudged {
		all.Failures = append(all.Failures, nothingJudged...)
	}
	all.AssignProblems()
	return all, nil
}

func inOrder(parts []Part) ([]Part, error) {
	if len(parts) == 0 {
		return nil, errors.New("no reports to merge: name the JSON report of each shard")
	}
	var ordered []Part
	for _, part := range parts {
		s := part.Shard
		if s == nil || s.Index < 1 || s.Index > s.Count || s.Count > maxShards {
			return nil, fmt.Errorf("%s is not a shard's report: write each with --shard N/COUNT --format json", part.File)
		}
		if how := difference(parts[0], part); how != "" {
			return nil, fmt.Errorf("%s and %s are not from one run, since %s", parts[0].File, part.File, how)
		}
		if ordered == nil {
			ordered = make([]Part, s.Count)
		}
		if duplicate := ordered[s.Index-1]; duplicate.Report != nil {
			return nil, fmt.Errorf("%s and %s are both shard %d of %d: give each shard once", duplicate.File, part.File, s.Index, s.Count)
		}
		ordered[s.Index-1] = part
	}
	var missing []string
	for i, part := range ordered {
		if part.Report == nil {
			missing = append(missing, strconv.Itoa(i+1))
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("missing shard %s of %d: every shard's report is needed, so run those again", strings.Join(missing, ", "), len(ordered))
	}
	return ordered, nil
}

func difference(a, b Part) string {
	switch {
	case a.Shard.Count != b.Shard.Count:
		return fmt.Sprintf("one is of %d shards and the other of %d: leave out the older reports", a.Shard.Count, b.Shard.Count)
	case !slices.Equal(a.Shard.Pages, b.Shard.Pages):
		return "their lists of pages differ: give every shard the same targets, from the same build"
	case a.Tool != b.Tool || a.Shard.Settings != b.Shard.Settings || (a.Baseline == nil) != (b.Baseline == nil):
		return "their settings differ: give every shard the same flags, configuration, baseline and version"
	}
	return ""
}

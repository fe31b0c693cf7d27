package overflowcli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/patch"
)

const (
	// Mending one bug may uncover the next.
	maxFixRounds = 3
	// maxRetries bounds the audits that look for the harmful fixes among those of a round.
	maxRetries = 8
)

var errFixRecording = errors.New("--fix needs the live page to try a fix in, and a recording is not one: give the page itself")

// checkFix refuses what --fix cannot go with.
func (f *auditFlags) checkFix(command *cobra.Command, s settings) error {
	switch {
	case !f.fix:
		return nil
	case f.record != "":
		return errors.New("record does not change files: run " + tool + " --fix first, and then record")
	case command.Flags().Changed("shard"):
		return errors.New("one shard cannot check a fix against the other shards' pages: drop --shard, or give --format patch to merge")
	case f.baseline.Update:
		return errors.New("--update-baseline would accept the findings that --fix is to repair: run --fix first, and then update the baseline")
	case f.updateSnapshots:
		return errors.New("--fix changes the layout that --update-snapshots would keep: run --fix first, and then update the snapshots")
	case s.FixBudget == 0:
		return errors.New("--fix has nothing to write, since --fix-budget 0 turns off the search for fixes: give it some time, such as 30s")
	case slices.ContainsFunc(s.names, targets.IsRecording):
		return errFixRecording
	}
	return nil
}

// fixer writes tried fixes, and keeps those that the next audit finds harmless.
type fixer struct {
	audit func(context.Context) *report.Report
	say   func(line string)
	// result is the latest audit of the files as they now are.
	result *report.Report
	// settled says, for each fix that must not be written again, why not.
	settled map[string]string
	// written holds the fixes that were kept, both with their file and without.
	written map[string]bool
	retries int
	stopped bool
}

// applyFixes starts from a first audit, and gives the report of the files as it leaves them.
func applyFixes(ctx context.Context, first *report.Report, audit func(context.Context) *report.Report, stderr io.Writer) *report.Report {
	f := &fixer{
		audit: audit, say: func(line string) { cli.Notify(stderr, tool, line) }, result: first,
		settled: map[string]string{}, written: map[string]bool{}, stopped: first.Incomplete,
	}
	for round := 0; round < maxFixRounds && !f.stopped; round++ {
		fixes, _ := f.pending()
		plan := patch.New(fixes)
		if len(plan.Files) == 0 {
			break
		}
		f.round(ctx, plan)
	}
	if !f.stopped {
		f.sayWhatIsLeft()
	}
	if len(f.written) == 0 {
		f.say("--fix changed no file")
	}
	return f.result
}

// identity leaves out the line, which an edit may move.
func identity(fix report.Fix) string {
	fix.Line = 0
	return patch.Describe(fix)
}

func withoutFile(fix report.Fix) string {
	fix.File = ""
	return identity(fix)
}

// pending sorts the fixes of the latest audit.
func (f *fixer) pending() (fixes []report.Fix, left []patch.LeftAlone) {
	all, left := patch.Fixes(f.result.Findings)
	// A page that asks for a fix again does not show the file's new text, so its positions in that file are stale.
	stale := map[string]bool{}
	for _, fix := range all {
		stale[fix.File] = stale[fix.File] || f.written[identity(fix)]
	}
	for _, fix := range all {
		switch reason := f.settled[identity(fix)]; {
		case f.written[identity(fix)]:
		case reason != "":
			left = append(left, patch.LeftAlone{Fix: fix, Reason: reason})
		// Once a source has changed, a rule of an old build may be traced to a similar one in another file.
		case f.written[withoutFile(fix)]:
			left = append(left, patch.LeftAlone{Fix: fix, Reason: "the same change was just written to another file; if the page is built from that, build it again"})
		case stale[fix.File]:
			left = append(left, patch.LeftAlone{Fix: fix, Reason: "the page does not show this file's last changes yet"})
		default:
			fixes = append(fixes, fix)
		}
	}
	return fixes, left
}

func (f *fixer) sayWhatIsLeft() {
	fixes, left := f.pending()
	plan := patch.New(fixes)
	for _, fix := range fixesIn(plan.Files) {
		left = append(left, patch.LeftAlone{Fix: fix, Reason: fmt.Sprintf("--fix stops after %d rounds; run it again", maxFixRounds)})
	}
	for _, each := range slices.Concat(plan.LeftAlone, left) {
		f.say(each.Line())
	}
	all, _ := patch.Fixes(f.result.Findings)
	told := map[string]bool{}
	for _, fix := range all {
		if f.written[identity(fix)] && !told[fix.File] {
			told[fix.File] = true
			f.say("the page does not show the changes to " + fix.File + " yet: if it is built from that file, build it again and audit once more")
		}
	}
}

func fixesIn(files []patch.File) (fixes []report.Fix) {
	for _, file := range files {
		fixes = append(fixes, file.Fixes...)
	}
	return fixes
}

// round writes all of a plan. If that does harm, it looks for the part that does none, by halves.
func (f *fixer) round(ctx context.Context, plan *patch.Plan) {
	before := f.result
	var kept []patch.File
	for queue := [][]report.Fix{fixesIn(plan.Files)}; len(queue) > 0 && !f.stopped; queue = queue[1:] {
		group := queue[0]
		// Every position is one in the files as the round found them.
		if !f.restore(kept) {
			return
		}
		files := f.write(patch.New(slices.Concat(fixesIn(kept), group)).Files)
		if len(fixesIn(files)) == len(fixesIn(kept)) {
			continue
		}
		for _, fix := range fixesIn(files) {
			if !f.written[identity(fix)] {
				f.say("changed " + patch.Describe(fix))
			}
		}
		after := f.audit(ctx)
		harm := harmIn(before, after)
		if harm == "" {
			f.result, kept = after, files
			for _, fix := range fixesIn(files) {
				f.written[identity(fix)], f.written[withoutFile(fix)] = true, true
			}
			continue
		}
		if !f.restore(files) {
			after.Failures = append(after.Failures, report.Failure{Message: "--fix could not undo a change, though " + harm})
			f.result = after
			return
		}
		f.write(kept)
		f.say(fmt.Sprintf("undid %s, since %s", lastChanges(len(group)), harm))
		switch {
		case after.Incomplete:
			f.result.Incomplete, f.stopped = true, true
		case len(group) > 1 && f.retries+2 <= maxRetries:
			f.retries += 2
			queue = append(queue, group[:len(group)/2], group[len(group)/2:])
		default:
			for _, fix := range group {
				f.settled[identity(fix)] = "it was undone, since " + harm
			}
		}
	}
}

func lastChanges(count int) string {
	if count == 1 {
		return "the last change"
	}
	return fmt.Sprintf("the last %d changes", count)
}

// write gives the files that could be written.
func (f *fixer) write(files []patch.File) (written []patch.File) {
	for _, file := range files {
		err := file.Write()
		if err == nil {
			written = append(written, file)
			continue
		}
		for _, fix := range file.Fixes {
			f.settled[identity(fix)] = "cannot write it: " + err.Error()
		}
	}
	return written
}

// restore stops all further work if a file cannot be put back.
func (f *fixer) restore(files []patch.File) (ok bool) {
	for _, file := range files {
		if err := file.Restore(); err != nil {
			f.say(fmt.Sprintf("cannot undo the changes to %s: %v; check that file by hand", file.Name, err))
			f.stopped = true
		}
	}
	return !f.stopped
}

// harmIn names something that is wrong in an audit and was not in the one before, or gives "".
func harmIn(before, after *report.Report) string {
	if after.Incomplete {
		return "the audit that was to check the result was interrupted"
	}
	for _, failure := range after.Failures {
		isSame := func(old report.Failure) bool {
			return old.Target == failure.Target && (old.Target != "" || old.Message == failure.Message)
		}
		if !slices.ContainsFunc(before.Failures, isSame) {
			return "the next audit failed (" + failure.Line() + ")"
		}
	}
	type place struct{ target, rule, element, viewport string }
	known := map[place]bool{}
	for _, audit := range []*report.Report{before, after} {
		for _, finding := range audit.Findings {
			// Any repair changes a snapshot.
			if finding.Severity != report.Error || finding.Rule == "snapshot-changed" {
				continue
			}
			for _, cell := range finding.Cells {
				at := place{finding.Target, finding.Rule, finding.Element.Selector, cell.Viewport}
				switch {
				case audit == before:
					known[at] = true
				case !cell.Warning && !known[at]:
					return fmt.Sprintf("%s then had a new error (%s on %s, at %s)", at.target, at.rule, at.element, at.viewport)
				}
			}
		}
	}
	return ""
}

package overflowcli

import (
	"context"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/engine"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/engine/watch"
	"github.com/koder-dev/koder-audit/internal/report"
)

// maxAbandoned lets a report through even if the files never hold still.
const maxAbandoned = 3

// round audits the pages that are outdated, and prints the whole site's report if that may differ from the last.
func (w *watchSession) round(ctx context.Context) error {
	start := time.Now()
	var outcome roundOutcome
	w.withRunners(nil, func(runners []*engine.Runner) { outcome = w.auditOutdated(ctx, runners) })
	w.site.EndRound()
	if !outcome.isNews {
		return outcome.err
	}
	result := w.site.Report(outcome.found.Pages)
	w.complete(result, outcome.found)
	if w.failOnUndecided {
		result.FailIfUndecided()
	}
	w.exitCode = result.ExitCode()
	if err := w.flags.outputs.Emit(result, w.stdout, w.stderr); err != nil {
		w.exitCode = report.ExitTrouble
		w.say(err.Error())
	}
	w.say(w.summary(outcome, time.Since(start)) + "; watching for changes (Ctrl-C to stop)")
	w.reported, w.abandoned, w.awaitsBuild = &outcome.found, 0, false
	return nil
}

// withRunners lends work a new Runner for each renderer.
func (w *watchSession) withRunners(runners []*engine.Runner, work func([]*engine.Runner)) {
	if len(runners) == len(w.warm) {
		work(runners)
		return
	}
	next := len(runners)
	w.warm[next].Run(w.runOn(w.renderers[next]), func(runner *engine.Runner) { w.withRunners(append(runners, runner), work) })
}

type roundOutcome struct {
	found   targets.Found
	audited []targets.Page
	// isNews is set when there is a report to print.
	isNews bool
	err    error
}

func (w *watchSession) auditOutdated(ctx context.Context, runners []*engine.Runner) roundOutcome {
	meter := cli.NewProgress(w.stderr, tool)
	defer meter.Close()
	found := w.find(ctx, runners[0], w.site.Browser(runners[0]), meter)
	found.Pages = slices.DeleteFunc(found.Pages, func(page targets.Page) bool { return w.own.Hold(page.Location) })
	if slices.ContainsFunc(found.Pages, isRecorded) {
		return roundOutcome{err: errWatchRecording}
	}
	if w.isSiteGone(found.Pages) {
		if !w.awaitsBuild {
			meter.Notify("every page is gone, so the next audit waits for the build to write them")
		}
		w.awaitsBuild, w.exitCode = true, report.ExitTrouble
		return roundOutcome{}
	}
	pages, causes := w.site.Outdated(found.Pages)
	owesReport := w.reported == nil || w.abandoned > 0 || w.awaitsBuild
	if len(pages) == 0 && !owesReport && reflect.DeepEqual(found, *w.reported) {
		return roundOutcome{}
	}
	if w.exitCode = report.ExitTrouble; len(causes) > 0 {
		meter.Notify(listPaths(causes) + " changed")
	}
	for _, page := range pages {
		if watch.IsInProject(page) {
			w.watchProject()
		} else {
			// A renderer of dumps reads the file without our server.
			w.site.Depends(page.Name, page.Location)
		}
	}
	result := w.unlessOvertaken(ctx, pages, func(ctx context.Context) *report.Report {
		result := w.judge(ctx, runners, pages, meter)
		// No time goes into fixes for known findings.
		result.Tool, result.Scope = tool, w.scope()
		w.accepted.Apply(result)
		diagnose(ctx, runners[0], result, meter)
		return result
	})
	if result == nil {
		return roundOutcome{}
	}
	w.site.Keep(result)
	if w.suspectsSitemap(result.Failures...) {
		return w.auditOutdated(ctx, runners)
	}
	return roundOutcome{found: found, audited: pages, isNews: true}
}

// isSiteGone is true between a build's cleaning of its folder and its writing, which may be minutes apart.
func (w *watchSession) isSiteGone(now []targets.Page) bool {
	if w.reported == nil || len(w.reported.Pages) == 0 {
		return false
	}
	return !slices.ContainsFunc(slices.Concat(w.reported.Pages, now), func(page targets.Page) bool {
		_, err := os.Stat(page.Location)
		return err == nil || len(page.Command) > 0 || strings.Contains(page.Location, "://")
	})
}

// unlessOvertaken takes in the changes that come during an audit. It gives nil if it was interrupted, or if it gave the
// audit up because all of its pages had changed again.
func (w *watchSession) unlessOvertaken(ctx context.Context, pages []targets.Page, audit func(context.Context) *report.Report) *report.Report {
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	isOvertaken := func() bool {
		return w.abandoned < maxAbandoned && (len(w.pending.Paths(watch.Settings)) > 0 || len(pages) > 0 && w.site.AllChanged(pages))
	}
	done := make(chan *report.Report)
	go func() { done <- audit(ctx) }()
	for {
		select {
		case change := <-w.watcher.Changes:
			if w.note(change); isOvertaken() {
				abandon()
			}
		case result := <-done:
			// A build that is still running has not been reported as a change yet.
			if ctx.Err() != nil || isOvertaken() {
				w.abandoned++
				return nil
			}
			return result
		}
	}
}

func (w *watchSession) summary(outcome roundOutcome, took time.Duration) string {
	all := fmt.Sprintf("%d pages", len(outcome.found.Pages))
	if len(outcome.found.Pages) == 1 {
		all = "1 page"
	}
	took = took.Round(10 * time.Millisecond)
	if w.reported == nil {
		return fmt.Sprintf("audited %s in %s", all, took)
	}
	var parts []string
	if len(outcome.audited) > 0 {
		parts = append(parts, fmt.Sprintf("audited %d of %s again in %s: %s", len(outcome.audited), all, took, listNames(pageNames(outcome.audited))))
	}
	present := map[string]bool{}
	for _, page := range outcome.found.Pages {
		present[page.Name] = true
	}
	if gone := slices.DeleteFunc(pageNames(w.reported.Pages), func(name string) bool { return present[name] }); len(gone) > 0 {
		parts = append(parts, "left out what is gone: "+listNames(gone))
	}
	if len(parts) == 0 {
		return "no page needed another audit"
	}
	return strings.Join(parts, "; ")
}

func pageNames(pages []targets.Page) (names []string) {
	for _, page := range pages {
		names = append(names, page.Name)
	}
	return names
}

func listPaths(paths []string) string {
	var names []string
	for _, path := range paths {
		names = append(names, watch.ShortName(path))
	}
	return listNames(names)
}

func listNames(names []string) string {
	const maxListed = 5
	if len(names) <= maxListed {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:maxListed], ", "), len(names)-maxListed)
}

package overflowcli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/cli/config"
	"github.com/koder-dev/koder-audit/internal/engine"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/engine/watch"
	"github.com/koder-dev/koder-audit/internal/report"
)

// watchSession is --watch for as long as the settings stay the same.
type watchSession struct {
	auditRun
	flags   *auditFlags
	stdout  io.Writer
	own     cli.OwnFiles
	watcher *watch.Watcher
	site    *watch.Site
	// warm has one for each renderer.
	warm []*engine.Warm

	// pending holds the changes that no round has started from yet.
	pending watch.Change
	// reported holds the pages of the last report. It is nil before the first.
	reported *targets.Found
	// abandoned counts the rounds that were given up since then.
	abandoned int
	// awaitsBuild is set once all the pages of that report have been deleted.
	awaitsBuild bool
	// exitCode is that of the last report, unless an audit is under way.
	exitCode int
}

// newWatchSession reads the settings. The session must be closed.
func newWatchSession(typed *pflag.FlagSet, args []string, stdout, stderr io.Writer) (*watchSession, error) {
	f, set, err := copyCommandLine(typed)
	if err != nil {
		return nil, err
	}
	s, err := f.settle(set, args)
	if err != nil {
		return nil, err
	}
	s.dash = typed.ArgsLenAtDash()
	if err := f.checkWatch(set, s); err != nil {
		return nil, err
	}
	w := &watchSession{flags: f, stdout: stdout, own: f.outputs.OwnFiles(stdout, stderr), pending: watch.Change{}, exitCode: report.ExitTrouble}
	s.noteMissingSandbox(stderr)
	if w.auditRun, err = f.newRun(s, stderr); err != nil {
		return nil, err
	}
	if w.watcher, err = watch.NewWatcher(w.own.Hold, func(err error) { w.say(err.Error()) }); err != nil {
		return nil, err
	}
	w.site = watch.NewSite(func(path string) { w.watcher.AddFile(path, watch.Content) })
	for _, renderer := range w.renderers {
		warm := engine.NewWarm(w.runOn(renderer), nil)
		warm.Observe(w.site.Depends)
		w.warm = append(w.warm, warm)
	}
	w.watchSettings()
	return w, nil
}

func (w *watchSession) close() {
	w.watcher.Close()
	for _, warm := range w.warm {
		warm.Close()
	}
}

func (w *watchSession) say(line string) { cli.Notify(w.stderr, tool, line) }

func (w *watchSession) watchSettings() {
	for _, file := range []string{cmp.Or(w.flags.config, config.DefaultFile), w.flags.baseline.File, w.flags.storageState} {
		if file != "" {
			w.watcher.AddFile(file, watch.Settings)
		}
	}
	if w.Snapshots.Folder != "" {
		w.watcher.AddTree(w.Snapshots.Folder, watch.Settings)
	}
}

// watchTargets covers what decides which pages there are, even if there are none yet.
func (w *watchSession) watchTargets() {
	for _, name := range w.names {
		if targets.Origin(name) != "" {
			w.watchProject()
		} else {
			w.watcher.AddTree(name, watch.Content)
		}
	}
}

func (w *watchSession) watchProject() { w.watcher.AddTree(cmp.Or(w.Root, "."), watch.Project) }

// run returns when ctx ends, or with the session that read gives once the settings have changed.
func (w *watchSession) run(ctx context.Context, read func() (*watchSession, error)) (*watchSession, error) {
	w.watchTargets()
	for ctx.Err() == nil {
		if changed := w.pending.Paths(watch.Settings); len(changed) > 0 {
			slices.Sort(changed)
			next, err := read()
			if err == nil {
				w.say(fmt.Sprintf("%s changed, so every page is audited again", listPaths(changed)))
				return next, nil
			}
			w.say(err.Error())
			w.say("the earlier settings stay in use until that is corrected")
		}
		clear(w.pending)
		if err := w.round(ctx); err != nil {
			return nil, err
		}
		if len(w.pending) == 0 {
			select {
			case change := <-w.watcher.Changes:
				w.note(change)
			case <-ctx.Done():
			}
		}
	}
	return nil, nil
}

func (w *watchSession) note(change watch.Change) {
	w.pending.Add(change)
	w.site.Note(change)
}

package csscli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/koder-dev/koder-audit/cssaudit"
	"github.com/koder-dev/koder-audit/internal/report"
)

const stdinPath = "-"

// gracePeriod is the time that an interrupted run still has to check the files that it has read.
const gracePeriod = time.Second

// run is one audit of some paths.
type run struct {
	audit     *cssaudit.Audit
	category  string
	viewports []cssaudit.Viewport
	stdin     io.Reader
	report    report.Report
	added     map[string]bool
	// failOnClasses makes an error of a class that breaks the rule.
	failOnClasses bool
}

func (r *run) all(ctx context.Context, paths []string) {
	r.added = map[string]bool{}
	for _, path := range paths {
		if info, err := os.Stat(path); path != stdinPath && err == nil && info.IsDir() {
			r.addFolder(ctx, path)
		} else {
			r.addFile(ctx, path)
		}
	}

	judging, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(gracePeriod, cancel) })()
	results, err := r.audit.Judge(judging)
	r.report.Incomplete = err != nil || ctx.Err() != nil
	judged := 0
	for _, result := range results {
		judged += result.Judged
		r.record(result)
	}
	if judged == 0 && len(r.report.Failures) == 0 && !r.report.Incomplete {
		r.fail("", errors.New("nothing was checked: these files have no CSS declaration that could be decided"))
	}
}

func (r *run) addFolder(ctx context.Context, folder string) {
	found, uncompiled, failures := 0, 0, len(r.report.Failures)
	for path, err := range walk(ctx, folder) {
		switch {
		case err != nil:
			r.fail(path, err)
		case r.audit.Reads(path):
			found++
			r.addFile(ctx, path)
		case needsCompiling(path):
			uncompiled++
		}
	}
	if uncompiled > 0 {
		r.report.Skipped = append(r.report.Skipped, report.Skip{
			Target: folder, Kind: report.Skipped, Scope: report.InTarget,
			Reason: fmt.Sprintf("Sass, Less and Stylus files are not read (%d here); audit the CSS that they compile to", uncompiled),
		})
	}
	if found == 0 && ctx.Err() == nil && len(r.report.Failures) == failures {
		r.fail(folder, errors.New("no CSS, HTML, Vue, Svelte or templ file here, outside node_modules and what git ignores; name such a folder to read it"))
	}
}

func (r *run) addFile(ctx context.Context, path string) {
	identity, err := filepath.Abs(path)
	if err != nil {
		r.fail(path, err)
		return
	}
	if r.added[identity] || ctx.Err() != nil {
		return
	}
	r.added[identity] = true
	if path == stdinPath {
		r.add(ctx, path, func() (io.ReadCloser, error) { return io.NopCloser(r.stdin), nil })
	} else if _, err := os.Stat(path); err != nil {
		r.fail(path, err)
	} else {
		r.add(ctx, path, func() (io.ReadCloser, error) { return os.Open(path) })
	}
}

// add reads through a pipe, because a terminal or a FIFO can block for ever and a signal must still end the run.
func (r *run) add(ctx context.Context, path string, open func() (io.ReadCloser, error)) {
	content, feed := io.Pipe()
	defer content.Close()
	defer context.AfterFunc(ctx, func() { feed.CloseWithError(ctx.Err()) })()
	go func() {
		source, err := open()
		if err == nil {
			defer source.Close()
			_, err = io.Copy(feed, source)
		}
		feed.CloseWithError(err)
	}()
	if err := r.audit.Add(ctx, path, content); err != nil && ctx.Err() == nil {
		r.fail(path, err)
	}
}

func (r *run) fail(target string, err error) {
	message := err.Error()
	if cause := (*fs.PathError)(nil); errors.As(err, &cause) {
		message = "cannot be read: " + cause.Err.Error()
	}
	r.report.Failures = append(r.report.Failures, report.Failure{Target: target, Message: message})
}

// Package baseline keeps the known findings that a team plans to fix later, so that only new and worse ones fail a run.
package baseline

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
)

// Options say which baseline a run has, and what is to be done with it.
type Options struct {
	// File is empty for none.
	File string
	// Update accepts the run's findings, with AllowedBy as their reference.
	Update    bool
	AllowedBy string
}

// Baseline is a file that has been read, and what is to be done with it. A nil one does nothing.
type Baseline struct {
	options Options
	file    file
}

// Open reads the baseline, if there is one, so that a mistake is reported before the run.
func Open(tool string, o Options) (*Baseline, error) {
	o.AllowedBy = strings.TrimSpace(o.AllowedBy)
	switch {
	case o.Update && o.File == "":
		return nil, errors.New("--update-baseline has no file to write: add --baseline FILE")
	case o.Update && o.AllowedBy == "":
		return nil, errors.New("--update-baseline must say what allows these findings: add --allowed-by REF, such as a ticket")
	case !o.Update && o.AllowedBy != "":
		return nil, errors.New("--allowed-by does nothing without --update-baseline: add that, or drop it")
	case o.File == "":
		return nil, nil
	}
	stored, err := o.read(tool)
	if err != nil {
		return nil, err
	}
	return &Baseline{o, stored}, nil
}

func (o Options) read(tool string) (file, error) {
	stored, err := read(o.File, tool)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && o.Update:
		return file{heading: heading{version, tool}}, nil
	case missing:
		return stored, fmt.Errorf("there is no baseline %s: check the path, or make it with --update-baseline --allowed-by REF", o.File)
	case err != nil:
		return stored, fmt.Errorf("cannot use the baseline %s: %w", o.File, err)
	}
	return stored, nil
}

// Content is equal for baselines that hold the same, however they were saved.
func (b *Baseline) Content() string {
	if b == nil {
		return ""
	}
	return string(b.file.text())
}

// Apply moves the known findings out of a report's findings, and names the fixed ones. If the baseline was to be
// updated and cannot be, that is a failure in the report.
func (b *Baseline) Apply(r *report.Report) {
	if b == nil {
		return
	}
	forget(r)
	var c comparison
	updated := false
	if b.options.Update {
		var err error
		if c, err = b.update(r); err != nil {
			r.Failures = append(r.Failures, report.Failure{Message: err.Error()})
		}
		updated = err == nil
	}
	if !updated {
		c = compare(b.file, r)
	}
	outcome := &report.Baseline{File: b.options.File, Entries: c.entries, Updated: updated, Fixed: c.fixed, NewErrors: c.withNewErrors}
	r.Baseline, r.Findings = outcome, nil
	for _, p := range c.pairs {
		switch {
		case outcome.Updated && canBeKnown(p.finding):
			outcome.Known = append(outcome.Known, report.Known{Finding: p.finding, AllowedBy: p.allowedBy(b.options.AllowedBy)})
		case p.old == nil:
			r.Findings = append(r.Findings, p.finding)
		case worsening(p.old, p.seen) == "":
			outcome.Known = append(outcome.Known, report.Known{Finding: p.finding, AllowedBy: p.old.AllowedBy})
		default:
			p.finding.Worse = worsening(p.old, p.seen)
			r.Findings = append(r.Findings, p.finding)
		}
	}
}

// forget undoes an earlier comparison, such as each shard's.
func forget(r *report.Report) {
	if r.Baseline == nil {
		return
	}
	for i := range r.Findings {
		r.Findings[i].Worse = ""
	}
	for _, known := range r.Baseline.Known {
		r.Findings = append(r.Findings, known.Finding)
	}
}

// A snapshot change is accepted by updating the snapshot. In a baseline, it would hide every later change.
func canBeKnown(f report.Finding) bool { return f.Rule != "snapshot-changed" }

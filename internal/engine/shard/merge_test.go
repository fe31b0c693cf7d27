package shard_test

import (
	"os"
	"testing"

	"github.com/koder-dev/koder-audit/internal/engine/shard"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/jsonreport"
)

// releasedShards were written by version 1 of the format. The first has a finding, and the second judged nothing.
func releasedShards(t *testing.T) (parts []shard.Part) {
	t.Helper()
	for _, name := range []string{"testdata/version-1/1.json", "testdata/version-1/2.json"} {
		file, err := os.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		read, err := jsonreport.Read(file)
		if err != nil {
			t.Fatal(err)
		}
		parts = append(parts, shard.Part{File: name, Report: read})
	}
	return parts
}

func TestShardsOfVersion1MergeAsTheyDid(t *testing.T) {
	merged, err := shard.Merge(releasedShards(t))
	if err != nil {
		t.Fatal(err)
	}
	if want := (report.Summary{Targets: 1, Cells: 6, Problems: 1, Errors: 1, Skipped: 8}); merged.Summary() != want || merged.ExitCode() != report.ExitFindings {
		t.Errorf("got %+v, want %+v", merged.Summary(), want)
	}
	if page, cell := merged.Skipped[0].Scope, merged.Skipped[1].Scope; page != report.InStates || cell != report.InCells {
		t.Errorf("the skips have the scopes %q and %q", page, cell)
	}
}

func TestARunFailsIfNoShardJudgedAnythingWhateverTheWording(t *testing.T) {
	parts := releasedShards(t)
	parts[0].Targets, parts[0].Findings, parts[0].Failures = nil, nil, []report.Failure{{Kind: report.NothingJudged, Message: "in other words"}}
	merged, err := shard.Merge(parts)
	if err != nil || len(merged.Failures) != 1 || merged.Failures[0].Kind != report.NothingJudged {
		t.Errorf("got %+v, error %v", merged, err)
	}
}

package csscli

import (
	"fmt"
	"io"
	"slices"

	"github.com/koder-dev/koder-audit/cssaudit"
	"github.com/koder-dev/koder-audit/internal/cli/config"
	"github.com/koder-dev/koder-audit/internal/report"
)

// nameTeamsSpec points the hints of static-vh to the document that koder.toml names. A mistake in the file is only a
// warning, since no verdict depends on it.
func nameTeamsSpec(findings []report.Finding, stderr io.Writer) {
	if !slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Rule == "static-vh" }) {
		return
	}
	var spec *string
	file, err := config.Open("")
	if err == nil {
		spec, err = file.SafeAreaSpec()
	}
	if err != nil {
		fmt.Fprintf(stderr, "%s: warning: safe-area-spec was not read: %v\n", tool, err)
	} else if spec != nil {
		for i := range findings {
			findings[i].Hint = cssaudit.WithSpec(findings[i].Hint, *spec)
		}
	}
}

package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"regexp"
)

func digest(text string) string {
	// Going through runes repairs broken UTF-8 as JSON does, so that a report that is read back keeps its names.
	sum := sha256.Sum256([]byte(string([]rune(text))))
	return fmt.Sprintf("%x", sum[:8])
}

var (
	originPattern = regexp.MustCompile(`(?i)\bhttps?://[^/\s?#]*/?`)
	portPattern   = regexp.MustCompile(`:\d+(/|$)`)
)

// withoutOrigins suits a preview server, whose host and port change with every build.
func withoutOrigins(text string) string { return originPattern.ReplaceAllString(text, "/") }

// identity is what a finding is, whatever its page, line and size.
func (f Finding) identity() string {
	return join(f.Rule, cmp.Or(f.Element.subject(), withoutOrigins(f.Message)))
}

// particulars tell apart two findings of one identity.
func (f Finding) particulars() string {
	host := portPattern.ReplaceAllString(originPattern.FindString(f.Target), "/")
	return join(host, f.guessedProperty(), figures.ReplaceAllString(f.Element.Text, "#"))
}

// Fingerprints names each group of findings, which may be a group of one. Only names that would clash take in more.
func Fingerprints(groups [][]Finding) []string {
	plain, uses := make([]string, len(groups)), map[string]int{}
	for i, group := range groups {
		if plain[i] = group[0].identity(); len(group) == 1 {
			plain[i] = join(plain[i], filepath.ToSlash(filepath.Clean(withoutOrigins(group[0].Target))))
		}
		uses[plain[i]]++
	}
	names, seen := make([]string, len(groups)), map[string]int{}
	for i, name := range plain {
		if uses[name] > 1 {
			name = join(name, groups[i][0].particulars())
		}
		seen[name]++
		names[i] = digest(join(name, fmt.Sprint(seen[name])))
	}
	return names
}

// FindingFingerprints names each finding, and after them each known one. It takes both together, so that accepting a
// finding into the baseline does not change its fingerprint.
func (r *Report) FindingFingerprints() []string {
	var singles [][]Finding
	for _, finding := range r.Findings {
		singles = append(singles, []Finding{finding})
	}
	for _, known := range cmp.Or(r.Baseline, &Baseline{}).Known {
		singles = append(singles, []Finding{known.Finding})
	}
	return Fingerprints(singles)
}

// SharedFingerprints names each finding by its group from GroupByCause, and then each group of known findings. Code
// scanning holds these names, so they do not follow the problems.
func (r *Report) SharedFingerprints() (findings, knownGroups []string) {
	groups, causes := GroupByCause(r, r.Findings, Finding.CauseKey)
	known, _ := GroupByCause(r, cmp.Or(r.Baseline, &Baseline{}).Known, Known.CauseKey)
	firstKnown := len(groups)
	for _, group := range known {
		var members []Finding
		for _, each := range group {
			members = append(members, each.Finding)
		}
		groups = append(groups, members)
	}
	names, positions := Fingerprints(groups), map[string]int{}
	for _, cause := range causes {
		if _, seen := positions[cause]; !seen {
			positions[cause] = len(positions)
		}
		findings = append(findings, names[positions[cause]])
	}
	return findings, names[firstKnown:]
}

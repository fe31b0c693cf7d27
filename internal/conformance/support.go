package conformance

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/conformance/scenariofile"
	"github.com/koder-dev/koder-audit/internal/report/spelling"
	"github.com/koder-dev/koder-audit/scenarios"
)

// checkSupport allows unknown tags, which may belong to a later version of the scenario library.
func checkSupport(support contract.Support) error {
	if !slices.Contains(support.Tags, contract.TagCore) {
		return fmt.Errorf("the reply to capabilities cannot be used: result.tags lacks %q, which is mandatory", contract.TagCore)
	}
	if _, err := semver.NewConstraint(support.SpecVersion); err != nil || strings.TrimSpace(support.SpecVersion) == "" {
		return fmt.Errorf("the reply to capabilities cannot be used: result.supportedSpecVersion is %.60q, and must be a semver range such as ^1.0.0", support.SpecVersion)
	}
	return nil
}

// libraryVersion is at least that of the tags which the driver declares.
func libraryVersion(support contract.Support) int {
	isLater := func(tag contract.Tag) bool {
		return slices.Contains(contract.AllTags(), tag) && !slices.Contains(contract.Tags(), tag)
	}
	if slices.ContainsFunc(support.Tags, isLater) {
		return max(support.LibraryVersion, 2)
	}
	return max(support.LibraryVersion, 1)
}

// whySkipped is empty for a scenario that the driver supports.
func whySkipped(scenario scenarios.Scenario, support contract.Support) (string, error) {
	var missing []string
	for _, tag := range scenario.Capabilities {
		if !scenariofile.MayNeed(tag) {
			return "", fmt.Errorf("the scenario needs the tag %q, which does not exist: start a tag of your own with x-", tag)
		} else if !slices.Contains(support.Tags, tag) {
			missing = append(missing, string(tag)+misspelling(tag, support))
		}
	}
	if len(missing) > 0 {
		return "needs " + strings.Join(missing, ", "), nil
	} else if scenario.RequiresSpecVersion == "" {
		return "", nil
	}
	shared, err := overlap(scenario.RequiresSpecVersion, support.SpecVersion)
	if err != nil || shared {
		return "", err
	}
	return fmt.Sprintf("needs spec version %s, and the driver supports %s", scenario.RequiresSpecVersion, support.SpecVersion), nil
}

// misspelling names a declared tag that does not exist, and is close to a missing one.
func misspelling(missing contract.Tag, support contract.Support) string {
	for _, tag := range support.Tags {
		if !slices.Contains(contract.AllTags(), tag) && spelling.Nearest(string(tag), []string{string(missing)}) != "" {
			return fmt.Sprintf(" (the driver declares %q)", tag)
		}
	}
	return ""
}

var versionPattern = regexp.MustCompile(`\d+(\.\d+){0,2}(-[0-9A-Za-z.-]+)?`)

// overlap reports whether some version lies in both ranges. If any does, so does the lower end of one of their
// intervals, which is 0.0.0, a version that they name, or the next one after it.
func overlap(a, b string) (bool, error) {
	var ranges []*semver.Constraints
	for _, text := range []string{a, b} {
		parsed, err := semver.NewConstraint(text)
		if err != nil {
			return false, fmt.Errorf("%q is not a semver range: %w", text, err)
		}
		ranges = append(ranges, parsed)
	}
	for _, text := range versionPattern.FindAllString("0.0.0 "+a+" "+b, -1) {
		named, err := semver.NewVersion(text)
		if err != nil {
			continue
		}
		for _, version := range []semver.Version{*named, named.IncPatch(), named.IncMinor(), named.IncMajor()} {
			if ranges[0].Check(&version) && ranges[1].Check(&version) {
				return true, nil
			}
		}
	}
	return false, nil
}

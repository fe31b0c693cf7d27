package htmlreport

import (
	"strings"

	"github.com/koder-dev/koder-audit/internal/report/display"
)

// pageNames shortens the paths and URLs of a report's pages.
type pageNames struct {
	// site is the start that they all share.
	site   string
	labels map[string]string
}

type pageName struct {
	// Name lacks the common start, and stands for the page in the report's address. Label may lack more.
	Name, Label string
}

// maxLabel is the length past which a name loses its first folders.
const maxLabel = 48

func newPageNames(targets []string) pageNames {
	n := pageNames{site: commonStart(targets), labels: map[string]string{}}
	uses := map[string]int{}
	for _, target := range targets {
		for _, ending := range endings(n.shorten(target)) {
			uses[ending]++
		}
	}
	for _, target := range targets {
		label := n.shorten(target)
		for _, ending := range endings(label) {
			if len(label) > maxLabel && uses[ending] == 1 {
				label = "…" + ending
			}
		}
		n.labels[target] = label
	}
	return n
}

// endings lists what is left of a path as each leading folder is dropped. The last folder of an index page stays.
func endings(path string) (all []string) {
	named := strings.TrimRight(strings.TrimSuffix(path, "index.html"), `/\`)
	for i := 1; i < len(named); i++ {
		if named[i] == '/' || named[i] == '\\' {
			all = append(all, path[i:])
		}
	}
	return all
}

// commonStart ends after a folder, or after the name of a query's parameter, as in a Storybook's iframe.html?id=.
func commonStart(targets []string) string {
	if len(targets) == 0 {
		return ""
	}
	common := targets[0]
	for _, target := range targets {
		for !strings.HasPrefix(target, common) {
			common = common[:len(common)-1]
		}
	}
	path, query, _ := strings.Cut(common, "?")
	if end := strings.LastIndex(query, "="); end >= 0 && len(targets) > 1 {
		return path + "?" + query[:end+1]
	}
	if common = path[:strings.LastIndexAny(path, `/\`)+1]; common == "/" || strings.HasSuffix(common, ":/") || strings.HasSuffix(common, "://") {
		return ""
	}
	return common
}

func (n pageNames) shorten(name string) string {
	if name == n.site && name != "" {
		return "/"
	}
	return strings.TrimPrefix(name, n.site)
}

func (n pageNames) of(target string) pageName {
	name := pageName{Name: display.Plain(n.shorten(target)), Label: n.labels[target]}
	if name.Label == "" {
		name.Label = name.Name
	}
	return name
}

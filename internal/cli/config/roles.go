package config

import (
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report/spelling"
)

// ariaRoles are the roles of WAI-ARIA 1.3 that an element can have.
var ariaRoles = strings.Fields(`alert alertdialog application article banner blockquote button caption cell checkbox code
	columnheader combobox comment complementary contentinfo definition deletion dialog directory document emphasis feed figure
	form generic grid gridcell group heading image img insertion link list listbox listitem log main mark marquee math menu menubar
	menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation progressbar radio radiogroup
	region row rowgroup rowheader scrollbar search searchbox sectionfooter sectionheader separator slider spinbutton status strong
	subscript suggestion superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem`)

// role rejects an unknown role, since an optional step would silently skip it.
func (f *File) role(v *value) string {
	role := strings.ToLower(strings.TrimSpace(f.text(v)))
	if role != "" && !slices.Contains(ariaRoles, role) && !strings.HasPrefix(role, "doc-") && !strings.HasPrefix(role, "graphics-") {
		suggestion := "use an ARIA role such as button or link, or a selector"
		if spelling.Nearest(role, ariaRoles) != "" {
			suggestion = spelling.Suggest(role, ariaRoles)
		}
		f.fail(v, "unknown role %q: %s", role, suggestion)
	}
	return role
}

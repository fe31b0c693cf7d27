package remedy

import (
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
)

func TestUtilityClassesAreToldFromComponents(t *testing.T) {
	for classes, want := range map[string]bool{
		"h-9 w-1/2 min-w-[40rem] md:w-96 -mx-4 !h-screen shrink-0 whitespace-nowrap overflow-hidden z-20 grid-cols-3 text-nowrap vh-100 d-md-flex pa-4 truncate": true,
		"top-bar left-rail text-field w-card flex-container grid-view table-wrap-outer drawer m-header":                                                          false,
	} {
		for class := range strings.FieldsSeq(classes) {
			if got := IsUtility(&contract.StyleRule{Class: class}); got != want {
				t.Errorf("%s: got %v", class, got)
			}
		}
	}
}

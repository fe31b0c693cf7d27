package generatedid_test

import (
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/browser/generatedid"
)

func TestGeneratedIDsAreToldFromOrdinaryOnes(t *testing.T) {
	const generated = `:r1: :R2d6: _r_7_ «r1» radix-:ra: radix-_r_a_-trigger-one radix-12 headlessui-menu-button-3 react-aria123-4 react-select-2-input
		mui-12 mantine-abcdefghi rc-tabs-0-tab-home rc_select_0 el-id-1024-3 pv_id_4_list pr_id_2 v-0 input-v-3 input-12 v-menu-4 bits-c12
		reka-dropdown-menu-trigger-v-2 base-ui-_r_1_ ember123 mat-input-0 cdk-overlay-1 downshift-0-toggle-button ion-overlay-1 sl-tab-3
		swiper-wrapper-4fe splide01-slide02 slick-slide-control00 tomselect-1-ts-control fc-dom-7 ag-31-input ql-picker-options-0 ui-id-4
		van-tabs-1-0 P0-1 k3j9xq-acc-menu 3f2b8c1e-77aa-4c0d-9e51-0a1b2c3d4e5f menu-9f86d081 tooltip482913 x7k2m9qa`
	const ordinary = `step-2 h1 col3 sign-out main nav-2 tab-1 error-404 post-123 y2024 radix-sort bits-and-bytes mat-black ion-engine v2 row1col2
		form:name i18n a11y-menu user_r_name faq-accordion input-email select2-label feedback`
	for want, ids := range map[bool]string{true: generated, false: ordinary} {
		for id := range strings.FieldsSeq(ids) {
			if generatedid.Is(id) != want {
				t.Errorf("Is(%q) is %t", id, !want)
			}
		}
	}
}

func TestAGeneratedIDIsFoundInASelector(t *testing.T) {
	for selector, want := range map[string]bool{
		`#radix-\:r1\: > div`: true, `#app >>> #«r1»`: true, `#\33 f2b8c1e`: true, `#step-2 > div.mui-12`: false, `#\31 st`: false,
	} {
		if generatedid.In(selector) != want {
			t.Errorf("In(%q) is %t", selector, !want)
		}
	}
}

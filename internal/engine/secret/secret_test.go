package secret

import "testing"

func TestASecretIsHiddenInEachSpelling(t *testing.T) {
	const password = `p@ss  "wörd%(9`
	for text, want := range map[string]string{
		"a " + password + ", " + password:    "a [secret], [secret]",
		`P@SS "WÖRD%(9!`:                     "[secret]!",
		"?k=p%40ss%20%20%22w%C3%B6rd%25(9&a": "?k=[secret]&a",
		"?k=p%40ss++%22w%c3%b6rd%25%289":     "?k=[secret]",
		`it is P@SS "…`:                      "it is [secret]…",
		"p@s…":                               "p@s…",
		`p@ss "word%(9 %`:                    `p@ss "word%(9 %`,
		"":                                   "",
	} {
		if got := Hide(text, password); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
	if got := Hide("[secret] Secret", "secret"); got != "[secret] [secret]" {
		t.Errorf("the mark was garbled: %s", got)
	}
}

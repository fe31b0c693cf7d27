package secret

import (
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"
	"testing"
)

func hide(text string, secrets ...string) string {
	var set Set
	set.Add(secrets...)
	return set.Hide(text)
}

func TestASecretIsHiddenInEachSpelling(t *testing.T) {
	const password, token, encoded = `p@ss  "wörd%(x`, "9qSECRET+a/b.7777", "s%3AEncSECRET%2Bxyz"
	for text, want := range map[string]string{
		"a " + password + ", " + password:      "a [secret], [secret]",
		`P@SS "WÖRD%(X!`:                       "[secret]!",
		"?k=p%40ss%20%20%22w%C3%B6rd%25(x&a":   "?k=[secret]&a",
		"?k=p%40ss++%22w%c3%b6rd%25%28x":       "?k=[secret]",
		`threw "p@ss  \"w\u00f6rd%(x"`:         `threw "[secret]"`,
		"p@ss &quot;w&ouml;rd%(x":              "[secret]",
		`#\39 qSECRET\+a\/b\.7777 > b`:         "#[secret] > b",
		"9qSECRET a/b.7777":                    "[secret]",
		`a.k-9qSECRET.a\/b\.7777`:              "a.k-[secret]",
		"u-9qsecret-a-b-7777":                  "u-[secret]",
		"9qSE CRET\n+a/b\u200b.7777":           "[secret]",
		"?to=%3Fk%3D9qSECRET%252Ba%252Fb.7777": "?to=%3Fk%3D[secret]",
		"is s:EncSECRET+xyz":                   "is [secret]",
		"is s:EncSECRET xyz":                   "is [secret]",
		`"it is P@SS "…" is cut`:               `"it is [secret]…" is cut`,
		"?k=9qSECRET%2…":                       "?k=[secret]…",
		"9qSECRET+a... p@ss...":                "[secret]... p@ss...",
		"p@s…":                                 "p@s…",
		`p@ss "word%(x %`:                      `p@ss "word%(x %`,
		"load minutes":                         "load minutes",
		".sidebar.collapsed":                   ".sidebar.collapsed",
		"":                                     "",
	} {
		if got := hide(text, password, token, encoded, "admin", "sidebar-collapsed"); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
	if got := hide("[secret] Secret", "secret"); got != "[secret] [secret]" {
		t.Errorf("the mark was garbled: %s", got)
	}
	if got := hide("abcdef12 ++++", "abcdef", "cdef12", "++++"); got != "[secret] [secret]" {
		t.Errorf("of secrets that overlap, or have no letters: %s", got)
	}
}

func TestTokensWithinStoredJSONAreSecretsOfTheirOwn(t *testing.T) {
	secrets := WithTokens([]string{`{"access_token":"eyJfirst.token","name":"Ada Lovelace"}`, `%7B%22sid%22%3A%22secondtoken12%22%7D`, `"{\"jwt\":\"thirdtoken123\"}"`, "en"}, 12)
	if got := hide("eyJfirst.token secondtoken12 thirdtoken123 Ada Lovelace en", secrets...); got != "[secret] [secret] [secret] Ada Lovelace en" {
		t.Error(got)
	}
}

func TestNoMixOfEncodingsLeavesASecret(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(1, 2)), []rune(`abcF019%\&;+ "/é`)
	encoders := []func(string) string{url.QueryEscape, url.PathEscape, strconv.Quote, strings.ToUpper, func(text string) string { return text }}
	for range 2000 {
		secret := "Key"
		for range 1 + random.IntN(16) {
			secret += string(letters[random.IntN(len(letters))])
		}
		secret += "Qz"
		shown := encoders[random.IntN(len(encoders))](encoders[random.IntN(len(encoders))](secret))
		if got := strings.ToLower(hide("<"+shown+">", secret)); strings.Contains(got, "key") || strings.Contains(got, "qz") {
			t.Fatalf("%q, shown as %s, became %s", secret, shown, got)
		}
	}
}

package indexeddb_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/engine/indexeddb"
)

func TestSecretsAreTheValuesThatAreNotOrdinaryWords(t *testing.T) {
	databases, err := indexeddb.Parse(`[{"name": "database-1234", "version": 1, "stores": [{"name": "store-1234", "records": [
		{"value": {"field-1234": 1, "providerId": "password", "appName": "[DEFAULT]", "title": "Shopping, internationalization.", "mode": "darkMode",
			"status": "in-progress", "day": "2024-05-06T07:08:09Z", "home": "http://localhost:3000/orders", "city": "Düsseldorf", "short": "a1b2c3",
			"email": "ann@shop.test", "header": "Bearer eyJhbGc.x1", "photo": "https://a.test/p?sig=1", "nested": "{\"field-5678\": [\"in-json-1\"]}"}},
		{"key": "accessToken", "value": "lettersonly"},
		{"key": "note", "value": "correct-horse-battery"},
		{"valueEncoded": ["o", "field-9012", ["a", "in-array-1", {"v": "undefined"}], "password", "sunshine", "map", ["m", "field-3456", "in-map-1"]]},
		{"valueEncoded": {"o": [{"k": "field-7890", "v": {"a": ["in-older-1"], "id": 2}}], "id": 1}}]}]}]`)
	want := []string{
		"ann@shop.test", "correct-horse-battery", "eyJhbGc.x1", "https://a.test/p?sig=1", "in-array-1", "in-json-1", "in-map-1", "in-older-1", "lettersonly", "sunshine",
	}
	if diff := cmp.Diff(want, slices.Sorted(slices.Values(indexeddb.Secrets(databases, 8)))); err != nil || diff != "" {
		t.Errorf("secrets (-want +got):\n%s%v", diff, err)
	}
}

package expr_test

import (
	"strings"
	"testing"
	"time"

	"github.com/koder-dev/koder-audit/plugins/ods/internal/expr"
)

func value(field string) string {
	return map[string]string{"two": "2", "minus": "-3", "word": "tide", "no": "false", "odd": "a == a", "größe": "5"}[field]
}

func expect[T comparable](t *testing.T, work func(string) T, cases map[string]T) {
	t.Helper()
	for text, want := range cases {
		if got := work(text); got != want {
			t.Errorf("%.40s: got %v, want %v", text, got, want)
		}
	}
}

func TestFormula(t *testing.T) {
	expect(t, func(text string) string { return expr.Formula(text, true, value) }, map[string]string{
		"1 + {two} * 3": "7", "(1 + 2) * {größe}": "15", "8 - 2 - 1": "5", "8 / 2 / 2": "2", "1-{minus}": "4", "08 + .5": "8.50",
		"1 / 8": "0.13", "2 / 3": "0.67", "0 * -1": "0",
		"1 / 0": "", "1 / (1 / 0)": "", "1 +": "", "(1": "", "1 2": "", "{word} + 1": "", "{unset} + 1": "", "1e999": "", "0x10": "",
		strings.Repeat("(", 100_000): "",
	})
}

func TestHolds(t *testing.T) {
	expect(t, func(text string) bool { return expr.Holds(text, value) }, map[string]bool{
		"{word} == 'tide'": true, "{word}!='tide'": false, "{unset} == ''": true, "{word} != 'a == b'": true, "{odd} == 'a == a'": true,
		"{word}": true, "{no}": false, "!{no}": true, "! {unset}": true, "!{two}": false,
	})
}

func TestComputed(t *testing.T) {
	now := time.Date(2026, 1, 1, 1, 0, 0, 0, time.FixedZone("", 3600))
	expect(t, func(text string) string { return expr.Computed(text, now, value) }, map[string]string{
		"NOW": "2026-01-01T00:00:00.000Z", "{two} < 10 ? 'y' : 'n'": "y", "{two} >= 2 ? 'y' : 'n'": "y", "{two} == 2.0 ? 'y' : 'n'": "n",
		"{word} > 1 ? 'y' : 'n'": "n", "{unset} != x ? 'y' : 'n'": "y", "{two} * 2": "4", "high {word}": "high tide",
	})
}

func TestAggregates(t *testing.T) {
	column := func(source, _ string) []string {
		return map[string][]string{"s": {"1", "x y", "2", "2", "", "NaN"}}[source]
	}
	expect(t, func(text string) string { return expr.Aggregates(text, column) }, map[string]string{
		"{COUNT(s)}": "6", "{sum(s, f)}": "5", "{AVG(s,f)}": "1.67", "{MIN(s, f)} to {MAX(s, f)}": "1 to 2", "{COUNT(s, f=x y)}": "1",
		"{COUNT(s, f, 2)}": "2", "{COUNT(s, f=)}": "1", "{PCT(s, f=2)}%": "33.33%", "{PCT(none, f=2)} {MIN(none, f)}": "0 0", "{MEAN(s)} {f}": "{MEAN(s)} {f}",
	})
}

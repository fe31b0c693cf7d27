package cssaudit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/cssaudit"
)

func variables(values map[string]string) func(string) (string, bool) {
	return func(name string) (string, bool) {
		value, defined := values[name]
		return value, defined
	}
}

var phone = cssaudit.Env{
	Width: 360, Height: 800, RootFontSize: 16,
	Var: variables(map[string]string{"--ten": "10", "--loop": "calc(var(--loop) + 1px)", "--reset": "initial", "--screen": "100vh"}),
}

func TestLengthRefusesWhatItCannotKnow(t *testing.T) {
	for value, cause := range map[string]string{
		"50%":                      "container",
		"2em":                      "font size",
		"env(safe-area-inset-top)": "without a browser",
		"var(--none)":              "not defined",
		"var(--reset)":             "not defined",
		"var(--loop)":              "itself",
		"var(--ten)px":             "one length",
		"calc(1px / 0)":            "finite",
		"calc(1px + 1)":            "mixed",
		"calc(1px * 1px)":          "not a length",
		"":                         "one length",
		"calc(" + strings.Repeat("(", 100_000) + "1px": "longer than",
	} {
		if got, err := cssaudit.Length(value, phone); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("Length(%.40q) = %v, %v; want an error with %q", value, got, err, cause)
		}
	}
}

func TestVariablesThatDoubleHitTheLimit(t *testing.T) {
	values := map[string]string{"--v60": "1px"}
	for i := range 60 {
		values[fmt.Sprintf("--v%d", i)] = fmt.Sprintf("calc(var(--v%d) + var(--v%[1]d))", i+1)
	}
	if _, err := cssaudit.Length("var(--v0)", cssaudit.Env{Var: variables(values)}); err == nil {
		t.Error("a value of 2^60 terms was not refused")
	}
}

func TestStuckFloorGivesItsMeasurements(t *testing.T) {
	floor, stuck, err := cssaudit.StuckFloor("clamp(7rem, 1rem + 12.345vw, 20rem)", phone)
	want := cssaudit.Floor{Min: 112, Preferred: floor.Preferred, ScalesFrom: 777.64, Passing: 60.44}
	if !stuck || err != nil || floor != want || !near(floor.Preferred, 60.442) {
		t.Errorf("got %+v, %v, %v; want %+v", floor, stuck, err, want)
	}
}

func TestEveryFloorPassesAtItsPreferredValueAndFailsJustAbove(t *testing.T) {
	for tenths := 1; tenths <= 1000; tenths++ {
		// A tenth of a vw is 36 hundredths of a px.
		exact := fmt.Sprintf("%d.%02d", tenths*36/100, tenths*36%100)
		for floor, want := range map[string]bool{exact: false, exact + "0001": true} {
			value := fmt.Sprintf("clamp(%spx, %d.%dvw, 999px)", floor, tenths/10, tenths%10)
			if _, stuck, err := cssaudit.StuckFloor(value, phone); stuck != want || err != nil {
				t.Errorf("%s: stuck is %v (%v), want %v", value, stuck, err, want)
			}
		}
	}
}

func TestIsStaticVH(t *testing.T) {
	for value, want := range map[string]bool{
		"100vh": true, "var(--screen)": true, "calc(var(--ten) * 10vh - 1px)": true,
		"100dvh": false, "100.1vh": false, "calc(var(--screen) / 2)": false, "auto": false,
	} {
		if got, err := cssaudit.IsStaticVH(value, phone); got != want || err != nil {
			t.Errorf("IsStaticVH(%q) = %v, %v; want %v", value, got, err, want)
		}
	}
}

func TestAllowedBy(t *testing.T) {
	for line, want := range map[string]string{
		"height: 100vh; /* note */ /* allowed-by:kiosk.kmd  § R2 */": "kiosk.kmd § R2",
		"height: 100vh; /* allowed-by: */":                           "",
		"height: 100vh; /* not allowed-by:kiosk.kmd */":              "",
		`content: "/* allowed-by:kiosk.kmd */";`:                     "",
	} {
		if got := cssaudit.AllowedBy(line); got != want {
			t.Errorf("AllowedBy(%q) = %q, want %q", line, got, want)
		}
	}
}

package webdriver_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

func xhtml(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/xhtml+xml")
		_, _ = io.WriteString(w, strings.ReplaceAll(text, "XMLNS", `xmlns="http://www.w3.org/1999/xhtml"`))
	}
}

func TestADocumentIsMeasuredOrRefusedWithItsCause(t *testing.T) {
	site := serve(t, routes{
		"/broken": xhtml("<html XMLNS><body><p>Text<br></p></body></html>"), "/bare": xhtml(`<html><meta name="viewport"/><p>Text</p></html>`),
		"/svg": xhtml(`<svg xmlns="http://www.w3.org/2000/svg"><text y="9">Text</text></svg>`), "/xml": xhtml("<note>Text</note>"),
		"/rootless": page(head + "<script>document.documentElement.remove()</script>"),
		"/wrapped":  xhtml(`<note><meta name="viewport"/><div XMLNS id="box">Text</div></note>`),
	})
	causes := map[string]string{"/broken": "not well-formed XML", "/bare": "xmlns=", "/svg": "an SVG image", "/xml": "no XHTML in it", "/rootless": "document is empty"}
	t.Run("chromium", func(t *testing.T) {
		args := []string{site + "/wrapped", "--viewport", "desktop-1280", "--category", "A", "--format", "json"}
		for path := range causes {
			args = append(args, site+path)
		}
		result := clitest.Command(args...).Finish()
		for _, failure := range result.Failures {
			if cause := causes[strings.TrimPrefix(failure.Target, site)]; cause == "" || !strings.Contains(failure.Message, cause) {
				t.Errorf("%s should say %q", failure.Line(), cause)
			}
		}
		if len(result.Failures) != len(causes) || len(result.Targets) != 1 {
			t.Errorf("only the wrapped page should be audited: %s", result.Stdout)
		}
	})
	inEachEngine(t, func(t *testing.T, e *engine) {
		for path, cause := range causes {
			// The others take the same way in every browser, and a tab is slow to open.
			if e == firefox && path != "/broken" && path != "/xml" {
				continue
			}
			_, err := e.open(t, contract.Target{Location: site + path}).Measure(t.Context(), plain(desktop))
			expectError(t, err, cause)
		}
		if _, named := measure(t, e.open(t, contract.Target{Location: site + "/wrapped"}), plain(desktop)); named["box"] == 0 {
			t.Errorf("the XHTML under another root was not measured: %v", named)
		}
	})
}

package webdriver

import (
	"embed"
	"strings"

	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

//go:embed page/*.js sensor/*.js
var scriptFiles embed.FS

func joinScripts(folder string, names ...string) string {
	var all strings.Builder
	for _, name := range names {
		text, _ := scriptFiles.ReadFile(folder + "/" + name + ".js")
		all.Write(text)
	}
	return all.String()
}

// isolatedScripts are for a browser that keeps the measuring script apart from the page's.
func isolatedScripts() (sensor, measuring string) {
	return inpage.Sensor + joinScripts("sensor", "resources", "departure", "dialogs", "scrollbars"),
		inpage.Script(joinScripts("page", "typed_values", "declarations", "arrival", "traffic", "typing", "answer"))
}

// sameWorldScripts keep the sensors from mistaking the measuring script's timers and requests for the page's.
func sameWorldScripts() (sensor, measuring string) {
	sensor, measuring = isolatedScripts()
	return joinScripts("sensor", "originals") + sensor + joinScripts("sensor", "same_world"),
		"{ const { setTimeout, requestAnimationFrame, matchMedia, fetch } = window.koderOriginals;\n" + measuring + "}"
}

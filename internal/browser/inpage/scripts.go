// Package inpage holds the scripts that measure a web page from within, and reads what they return. Every browser
// renderer runs them.
package inpage

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser/generatedid"
	"github.com/koder-dev/koder-audit/internal/browser/secret"
	"github.com/koder-dev/koder-audit/matrix"
)

var (
	//go:embed sensor/proxy.js
	proxying string
	//go:embed sensor/sensor.js
	readsSensor string
	//go:embed sensor/activity.js
	activitySensor string
	//go:embed sensor/clock.js
	clockSensor string
	//go:embed sensor/components.js
	componentsSensor string
	//go:embed sensor/storybook.js
	storybookSensor string
	//go:embed sensor/variant.js
	variantSensor string
	//go:embed sensor/rtl.js
	rtlSensor string
)

// Sensor runs beside the page's scripts, before them.
var Sensor = withProxying(clockSensor + readsSensor + activitySensor + componentsSensor + storybookSensor)

func withProxying(sensors string) string { return "{\n" + proxying + sensors + "}\n" }

// VariantScripts put each new document in a variant from its start. The first runs beside the page's scripts, after
// Sensor. The second runs after Script, in its world. Both are empty for a variant that changes only the viewport.
func VariantScripts(name matrix.VariantName) (sensor, start string) {
	if _, isZoom := name.Viewport(); name == "" || isZoom {
		return "", ""
	}
	if sensor = variantSensor; name == matrix.RightToLeft {
		sensor += rtlSensor
	}
	return withProxying(sensor), fmt.Sprintf("if (window === top) koder.startVariant(%q);", name)
}

// accessibility is built by `make generate`.
//
//go:embed generated/accessibility.js
var accessibility string

//go:embed page/*.js
var pageFiles embed.FS

// flagValues keys each flag by its name in Go, such as TextField.
func flagValues() map[string]geometry.Flags {
	values := map[string]geometry.Flags{}
	for bit, name := range geometry.FlagNames() {
		var key string
		for word := range strings.SplitSeq(name, "-") {
			key += strings.ToUpper(word[:1]) + word[1:]
		}
		values[key] = 1 << bit
	}
	return values
}

// Script joins the files of page/ into one function, which defines the global koder. A renderer's own additions come
// last, and share their scope.
func Script(additions ...string) string {
	var script strings.Builder
	flags, _ := json.Marshal(flagValues())
	fmt.Fprintf(&script, "(() => {\n\"use strict\";\nconst Flag = %s;\nconst Limit = {nodes: %d, depth: %d};\n", flags, geometry.MaxNodes, geometry.MaxDepth)
	pattern, _ := json.Marshal(generatedid.Pattern)
	fmt.Fprintf(&script, "const GeneratedID = new RegExp(%s, \"i\");\n", pattern)
	aliases, _ := json.Marshal(Aliases)
	fmt.Fprintf(&script, "const Aliases = %s;\n", aliases)
	fmt.Fprintf(&script, "const SecretMark = %q;\n", secret.Mark)
	script.WriteString(accessibility)
	names, _ := fs.Glob(pageFiles, "page/*.js")
	// It uses what the others declare.
	const last = "page/api.js"
	for _, name := range names {
		if name != last {
			text, _ := pageFiles.ReadFile(name)
			script.Write(text)
		}
	}
	text, _ := pageFiles.ReadFile(last)
	return script.String() + string(text) + strings.Join(additions, "") + "})();"
}

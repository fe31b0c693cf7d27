// Package ios reads the page source that XCUITest, WebDriverAgent and Appium give.
package ios

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/plugins/internal/native"
)

const typePrefix = "XCUIElementType"

// New returns the renderer.
func New() contract.Surface { return native.FromFiles("ios", parse) }

// parse reads a page source.
func parse(text string) (*native.Dump, error) {
	root, err := native.ParseXML(text, "AppiumAUT", typePrefix+"Application")
	if errors.Is(err, native.ErrForeign) {
		return nil, errors.New("it is not an iOS page source, which is XML with an XCUIElementTypeApplication: check the file and --renderer")
	} else if err != nil {
		return nil, err
	}
	if root.Name == "AppiumAUT" {
		if len(root.Children) == 0 || root.Children[0].Name != typePrefix+"Application" {
			return nil, errors.New("it holds no application: take the page source while the app is showing")
		}
		root = root.Children[0]
	}
	app, err := element(root, 0)
	if err != nil {
		return nil, err
	}
	dump := &native.Dump{Width: app.Box.Width(), Height: app.Box.Height(), Windows: []*native.Element{app}}
	app.Walk(func(e *native.Element) {
		if e.Kind == "Keyboard" && e.Flags&geometry.Hidden == 0 && e.Box.Width() >= dump.Width && e.Box[geometry.Y].Lo > 0 {
			dump.Keyboard = dump.Height - e.Box[geometry.Y].Lo
		}
	})
	return dump, nil
}

func element(tag *native.Tag, inherited geometry.Flags) (*native.Element, error) {
	var frame [4]float64
	for i, name := range []string{"x", "y", "width", "height"} {
		var err error
		if frame[i], err = strconv.ParseFloat(tag.Attributes[name], 64); err != nil {
			return nil, fmt.Errorf("on line %d, %s has no number as its %s: take the page source again, with no attribute excluded", tag.Line, tag.Name, name)
		}
	}
	at := tag.Attributes
	e := &native.Element{
		Kind: strings.TrimPrefix(tag.Name, typePrefix), Text: cmp.Or(at["label"], at["name"]), Box: geometry.XYWH(frame[0], frame[1], frame[2], frame[3]),
	}
	if at["name"] != at["label"] {
		e.ID = at["name"]
	}
	switch e.Kind {
	case "Keyboard", "StatusBar":
		inherited |= geometry.Inert
	case "Button", "Cell", "Switch", "Toggle", "Link", "Slider", "Stepper", "Tab", "CheckBox", "RadioButton", "MenuItem", "PickerWheel":
		e.Flags = geometry.Control
	case "TextField", "SecureTextField", "SearchField":
		e.Flags = geometry.Control | geometry.TextField
	case "StaticText":
		e.Flags = geometry.Text
	case "Image", "Icon":
		e.Flags = native.Picture
	case "Table":
		e.ScrollsUnmeasured(geometry.Y)
	case "ScrollView", "CollectionView", "WebView", "Map", "TextView":
		e.ScrollsUnmeasured(geometry.X, geometry.Y)
	}
	// What cannot be seen keeps a frame that may be stale, or have no size at an infinite place.
	if e.Flags |= inherited; at["visible"] == "false" {
		e.Flags |= geometry.Hidden
	}
	if !e.Box.Finite() {
		e.Box = geometry.Rect{}
	}
	for _, child := range tag.Children {
		inner, err := element(child, inherited)
		if err != nil {
			return nil, err
		}
		e.Children = append(e.Children, inner)
	}
	return e, nil
}

package android

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/plugins/internal/native"
)

var (
	systemPackage = regexp.MustCompile(`^com\.android\.systemui$|inputmethod|honeyboard|swiftkey`)
	horizontal    = regexp.MustCompile(`Horizontal|ViewPager|Gallery`)
	vertical      = regexp.MustCompile(`ScrollView$|ListView$`)
)

// parseHierarchy gives the windows of a uiautomator or Appium dump, in physical pixels.
func parseHierarchy(text string) ([]*native.Element, error) {
	root, err := native.ParseXML(text, "hierarchy")
	if errors.Is(err, native.ErrForeign) {
		return nil, errors.New("it is not an Android dump, which is XML with a <hierarchy>: check the file and --renderer")
	} else if err != nil {
		return nil, err
	} else if len(root.Children) == 0 {
		return nil, errors.New("it holds no window: take the dump while the app is showing")
	}
	return elements(root.Children)
}

func elements(tags []*native.Tag) (all []*native.Element, err error) {
	for _, tag := range tags {
		at := tag.Attributes
		if tag.Name == "android.widget.Toast" {
			// Appium adds it with no place of its own.
			continue
		}
		box, found := parseFrame(at["bounds"])
		if !found {
			return nil, fmt.Errorf("on line %d, %s has no bounds such as [0,0][1080,2400]: take the dump again", tag.Line, tag.Name)
		}
		e := &native.Element{Kind: after(cmp.Or(at["class"], tag.Name), "."), ID: after(at["resource-id"], "/"), Text: cmp.Or(at["text"], at["content-desc"]), Box: box}
		describe(e, at)
		if e.Children, err = elements(tag.Children); err != nil {
			return nil, err
		}
		all = append(all, e)
	}
	return all, nil
}

func after(text, separator string) string { return text[strings.LastIndex(text, separator)+1:] }

func describe(e *native.Element, at map[string]string) {
	switch {
	case strings.Contains(e.Kind, "EditText") || strings.Contains(e.Kind, "AutoComplete"):
		e.Flags = geometry.Control | geometry.TextField
	case at["clickable"] == "true" || at["long-clickable"] == "true" || at["checkable"] == "true" || strings.HasSuffix(e.Kind, "Button"):
		e.Flags = geometry.Control
	case at["text"] != "":
		e.Flags = geometry.Text
	case strings.Contains(e.Kind, "Image"):
		e.Flags = native.Picture
	}
	if at["password"] == "true" {
		e.Text = at["content-desc"]
	}
	if at["displayed"] == "false" {
		e.Flags |= geometry.Hidden
	}
	if systemPackage.MatchString(at["package"]) {
		e.Flags |= geometry.Inert
	}
	switch scrolls := at["scrollable"] == "true"; {
	case scrolls && horizontal.MatchString(e.Kind):
		e.ScrollsUnmeasured(geometry.X)
	case scrolls && vertical.MatchString(e.Kind):
		e.ScrollsUnmeasured(geometry.Y)
	case scrolls || strings.Contains(strings.ToLower(e.ID), "sheet"):
		// A sheet that peeks is dragged up, and does not say so.
		e.ScrollsUnmeasured(geometry.X, geometry.Y)
	}
}

func parseFrame(text string) (box geometry.Rect, found bool) {
	var left, top, right, bottom int32
	_, err := fmt.Sscanf(text, "[%d,%d][%d,%d]", &left, &top, &right, &bottom)
	return geometry.Rect{{Lo: float64(left), Hi: float64(right)}, {Lo: float64(top), Hi: float64(bottom)}}, err == nil
}

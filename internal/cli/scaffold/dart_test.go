package scaffold_test

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// dartExports stands in for the SDK, which the tests do not have: it lists the names that the suite takes from each
// library. Add a name only when dart analyze has accepted it with that import.
var dartExports = map[string]string{
	"dart:core":                       "Duration Function Future Iterable List Map MapEntry Object RegExp Set String Uri",
	"dart:convert":                    "jsonDecode jsonEncode",
	"dart:io":                         "Directory File Platform Process ProcessException",
	"dart:math":                       "max min",
	"package:flutter/foundation.dart": "debugPrintSynchronously",
	"package:flutter/gestures.dart":   "PointerDeviceKind",
	"package:flutter/services.dart":   "ByteData FontLoader",
	"package:flutter/rendering.dart": `CacheExtentStyle RenderAbsorbPointer RenderAbstractViewport RenderBlockSemantics RenderBox RenderEditable
		RenderExcludeSemantics RenderFlex RenderFractionalTranslation RenderIgnorePointer RenderImage RenderListWheelViewport RenderObject
		RenderParagraph RenderSemanticsAnnotations RenderSemanticsGestureHandler RenderSliver RenderSliverOffstage RenderStack RenderTable
		RenderTransform RenderView RenderViewportBase RenderWrap StackParentData`,
	"package:flutter/widgets.dart": `AxisDirection BoxDecoration Color ColoredBox DebugCreator DecoratedBox Element FlutterError MatrixUtils Offset
		PhysicalModel PhysicalShape Rect RenderTwoDimensionalViewport ScrollPosition Scrollable ScrollableState ShapeDecoration Size SizedBox
		TextOverflow TextSelection Widget debugIsWidgetLocalCreation`,
	"package:flutter_test/flutter_test.dart": "FakeViewPadding TestPointer TestWidgetsFlutterBinding WidgetTester addTearDown fail setUpAll testWidgets",
}

var (
	dartImport = regexp.MustCompile(`(?m)^import '(.+)';`)
	dartProse  = regexp.MustCompile(`//.*|'[^'\n]*'`)
	// A use is a type, or a call with no receiver.
	dartUse = regexp.MustCompile(`[^.\w](?:([A-Z]\w+)|([a-z]\w+)\()`)
	// A declaration is a class, or a function or callback after its type.
	dartDeclaration = regexp.MustCompile(`class (\w+)|(?:\b(?:void|bool|double|String)|[\w)]>+|\}\)) (?:Function\(\) )?(\w+)[(,]`)
)

func namesIn(source string, pattern *regexp.Regexp) (names []string) {
	for _, match := range pattern.FindAllStringSubmatch(source, -1) {
		names = append(names, strings.Join(match[1:], ""))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func flutterSuite(t *testing.T) files {
	t.Helper()
	root := write(t, t.TempDir(), files{"pubspec.yaml": pubspec})
	run(t, root, 0, "init")
	written := read(t, root)
	maps.DeleteFunc(written, func(name, _ string) bool { return path.Ext(name) != ".dart" })
	if len(written) < 30 {
		t.Fatalf("init wrote only %d Dart files", len(written))
	}
	return written
}

func TestEachDartFileImportsWhatItUses(t *testing.T) {
	written := flutterSuite(t)
	for name, source := range written {
		code := dartProse.ReplaceAllString(source, "")
		known := append(namesIn(code, dartDeclaration), strings.Fields(dartExports["dart:core"])...)
		for _, library := range namesIn(source, dartImport) {
			known = slices.Concat(known, strings.Fields(dartExports[library]), namesIn(written[path.Join(path.Dir(name), library)], dartDeclaration))
		}
		for _, used := range namesIn(code, dartUse) {
			if !slices.Contains(known, used) {
				t.Errorf("%s uses %s, and imports no library that is known to have it", name, used)
			}
		}
	}
}

// flutter analyze fails on any lint, and a new app has flutter_lints.
func TestTheDartFilesAvoidWhatFlutterLintsReported(t *testing.T) {
	for name, source := range flutterSuite(t) {
		for lint, pattern := range map[string]string{
			"curly_braces_in_flow_control_structures": `(?m)^ *if \(.*\)\n.*;$`,
			"use_null_aware_elements":                 `if \(\w+ != null\) '\w+': \w+,`,
		} {
			if found := regexp.MustCompile(pattern).FindString(source); found != "" {
				t.Errorf("%s breaks %s:\n%s", name, lint, found)
			}
		}
	}
}

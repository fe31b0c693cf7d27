// How the layout audit opens your app. This file is yours to edit.

import 'package:flutter_test/flutter_test.dart';
import 'package:your_app/main.dart' as app;

import 'koder_recording.dart';

/// Shows the app. It is called for each layout, with the screen already set up.
///
/// If main() needs plugins or a network, or cannot run twice, call
/// tester.pumpWidget() here with your root widget and fakes.
Future<void> openApp(WidgetTester tester) => Future.sync(app.main);

/// The layout states of a viewport besides "default", each with the steps to it:
///
///     if (row.device == 'phone')
///       'drawer-open': () => tester.tap(find.byTooltip('Open navigation menu')),
Map<String, Future<void> Function()> layoutStates(
  WidgetTester tester,
  MatrixRow row,
) => {};

// What each spec calls. Written by koder-overflow-audit init; edit app.dart.

import 'package:flutter/foundation.dart';
import 'package:flutter/widgets.dart';
import 'package:flutter_test/flutter_test.dart';

import 'app.dart';
import 'koder_fonts.dart';
import 'koder_matrix.dart';
import 'koder_recording.dart';
import 'koder_scrolling.dart';
import 'koder_tree.dart';

/// The specs of one viewport share its measurement.
final _measured = <String, List<String>>{};

/// Tests one category at one viewport, in each layout state and with the system
/// bars and keyboard.
void auditLayout(String viewport, String category) {
  final row = matrixRows.firstWhere((row) => row.id == viewport);
  setUpAll(loadRealFonts);
  testWidgets('layout of $viewport, category $category', (tester) async {
    final cells = _measured[viewport] ??= await _measureRow(tester, row);
    final verdict = judgeCells(
      row,
      category,
      cells,
      updateSnapshots: autoUpdateGoldenFiles,
    );
    if (!verdict.passed) fail(verdict.report);
    // A passing test lists its warnings, and what could not be checked.
    debugPrintSynchronously(verdict.report);
  });
}

Future<List<String>> _measureRow(WidgetTester tester, MatrixRow row) async {
  addTearDown(tester.view.reset);
  addTearDown(tester.platformDispatcher.clearTextScaleFactorTestValue);
  final states = {'default': () async {}, ...layoutStates(tester, row)};
  return [
    for (final state in states.entries)
      for (final cell in row.cells)
        await _measureCell(tester, row, cell, state.key, state.value),
  ];
}

Future<String> _measureCell(
  WidgetTester tester,
  MatrixRow row,
  MatrixCell cell,
  String state,
  Future<void> Function() steps,
) async {
  final reader = TreeReader(row);
  final onError = FlutterError.onError;
  // Flutter's own overflow error ignores exemptions, so it is listed but does
  // not fail the test.
  FlutterError.onError = (details) {
    final summary = details.exceptionAsString().split('\n').first;
    if (summary.contains(' overflowed by ')) {
      reader.notice('flutter', summary);
    } else {
      onError?.call(details);
    }
  };
  try {
    _setScreen(tester, row, cell);
    await openApp(tester);
    await _settle(tester);
    await steps();
    await _settle(tester);
    await buildLazyLists(tester);
    if (!await _settle(tester)) {
      reader.notice(
        'unsettled',
        'an animation was still running, and was checked at one moment only',
      );
    }
    reader.read(tester.binding.renderViews.first);
    await tryScrollers(
      tester,
      reader.scrollers,
      byWheel: row.device == 'desktop',
    );
    final lines = recordCell(row, cell, state, reader.root, reader.notices);
    await tester.pumpWidget(const SizedBox.shrink());
    await _settle(tester);
    return lines;
  } finally {
    FlutterError.onError = onError;
  }
}

/// Sets what every MediaQuery in the app is made from.
void _setScreen(WidgetTester tester, MatrixRow row, MatrixCell cell) {
  final [top, right, bottom, left] = cell.insets;
  final insets = FakeViewPadding(
    left: left,
    top: top,
    right: right,
    bottom: bottom,
  );
  final keyboard = cell.kind == 'keyboard';
  tester.view
    ..devicePixelRatio = 1
    ..physicalSize = Size(row.width.toDouble(), row.height.toDouble())
    ..padding = keyboard ? FakeViewPadding.zero : insets
    ..viewPadding = keyboard ? FakeViewPadding.zero : insets
    ..viewInsets = keyboard ? insets : FakeViewPadding.zero;
  tester.platformDispatcher.textScaleFactorTestValue = cell.textScale;
}

/// Waits half a second and then up to five for the last frame, which a looping
/// animation never draws.
Future<bool> _settle(WidgetTester tester) async {
  for (var tenths = 1; tenths <= 55; tenths++) {
    await tester.pump(const Duration(milliseconds: 100));
    if (tenths >= 5 && !tester.binding.hasScheduledFrame) return true;
  }
  return false;
}

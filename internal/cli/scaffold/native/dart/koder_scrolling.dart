// Builds lazy lists, and tries scrollers with real input.
// Written by koder-overflow-audit init.

// Flutter 3.44 has a successor to cacheExtent, which earlier releases lack.
// ignore_for_file: deprecated_member_use

import 'dart:math';

import 'package:flutter/gestures.dart';
import 'package:flutter/rendering.dart';
import 'package:flutter/widgets.dart';
import 'package:flutter_test/flutter_test.dart';

import 'koder_recording.dart';

/// How far a lazy list is built beyond each end of what it shows.
const _builtAhead = 8000.0;

/// Pagers count their cache in pages, and keep their other pages hidden.
bool _isList(RenderObject object) =>
    object is RenderViewportBase &&
    object.cacheExtentStyle == CacheExtentStyle.pixel;

/// Lays out the items that a list would build only when they are scrolled near.
Future<void> buildLazyLists(WidgetTester tester) async {
  // Each round can bring out lists within the lists.
  for (var round = 0; round < 3; round++) {
    for (final object in tester.allRenderObjects.where(_isList).toList()) {
      (object as RenderViewportBase).cacheExtent = _builtAhead;
    }
    await tester.pump();
  }
}

/// Whether a list goes on beyond what has been laid out.
bool hasUnbuiltItems(RenderObject object, ScrollPosition position) {
  if (!_isList(object)) return false;
  final built = (object as RenderViewportBase).cacheExtent as num?;
  return max(position.extentBefore, position.extentAfter) > (built ?? 0);
}

const _edges = ['top', 'right', 'bottom', 'left'];
const _towards = [Offset(0, -1), Offset(1, 0), Offset(0, 1), Offset(-1, 0)];

/// Tries each direction in which a scroller can move. It does not restore the
/// scroll positions.
Future<void> tryScrollers(
  WidgetTester tester,
  Map<TreeNode, ScrollableState> scrollers, {
  required bool byWheel,
}) async {
  for (final MapEntry(key: node, value: scroller) in scrollers.entries) {
    for (var side = 0; side < 4; side++) {
      if (node.range[side] <= 1 || node.flags.contains('inert')) continue;
      final result = await _tryScroller(
        tester,
        scroller,
        _towards[side],
        byWheel,
      );
      if (result != null) node.tried[_edges[side]] = result;
    }
  }
}

Future<String?> _tryScroller(
  WidgetTester tester,
  ScrollableState scroller,
  Offset towards,
  bool byWheel,
) async {
  if (!scroller.mounted) return null;
  await Scrollable.ensureVisible(scroller.context);
  await tester.pump();
  final box = scroller.mounted ? scroller.context.findRenderObject() : null;
  if (box is! RenderBox) return null;
  final screen = Offset.zero & tester.view.physicalSize;
  final area = MatrixUtils.transformRect(
    box.getTransformTo(null),
    Offset.zero & box.size,
  ).intersect(screen);
  if (area.isEmpty) return null;
  final position = scroller.position;
  final start = position.pixels;
  for (final share in const [0.5, 0.15, 0.85]) {
    final point = Offset.lerp(area.topLeft, area.bottomRight, share)!;
    await (byWheel ? _turnWheel : _drag)(tester, point, towards * 30);
    if (!scroller.mounted) return null;
    if (scroller.position.pixels != start) {
      scroller.position.jumpTo(start);
      await tester.pump();
      return 'moved';
    }
  }
  // An outer or inner scroller may have taken the input first.
  final sharesAxis = tester
      .stateList<ScrollableState>(
        find.byWidgetPredicate((widget) => widget is Scrollable),
      )
      .any(
        (other) =>
            other != scroller &&
            other.position.axis == position.axis &&
            _areNested(other, scroller),
      );
  return sharesAxis && position.physics.shouldAcceptUserOffset(position)
      ? null
      : 'stuck';
}

bool _areNested(ScrollableState a, ScrollableState b) {
  bool holds(ScrollableState outer, ScrollableState inner) {
    var found = false;
    inner.context.visitAncestorElements((element) {
      found = element == outer.context;
      return !found;
    });
    return found;
  }

  return holds(a, b) || holds(b, a);
}

Future<void> _drag(WidgetTester tester, Offset from, Offset step) async {
  final finger = await tester.startGesture(from);
  for (var i = 0; i < 4; i++) {
    await finger.moveBy(-step);
    await tester.pump();
  }
  // Lifting the finger could tap, fling or dismiss something.
  await finger.cancel();
}

Future<void> _turnWheel(WidgetTester tester, Offset at, Offset step) async {
  final mouse = TestPointer(1, PointerDeviceKind.mouse)..hover(at);
  await tester.sendEventToBinding(mouse.scroll(step * 4));
  await tester.pump();
}

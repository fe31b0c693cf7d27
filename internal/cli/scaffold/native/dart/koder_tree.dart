// Reads the render tree and its semantics. Written by koder-overflow-audit init.

import 'dart:math';

import 'package:flutter/rendering.dart';
import 'package:flutter/widgets.dart';

import 'koder_fonts.dart';
import 'koder_recording.dart';
import 'koder_scrolling.dart';

/// What a render object inherits from its ancestors.
typedef _Above =
    ({
      TreeNode parent,

      // The app's own widget behind the parent.
      Element? owner,

      // The nearest box that lays out several children, and the nearest control.
      TreeNode container,
      TreeNode? control,
      bool inert,

      // The nearest box, and where the outermost of that place and size began.
      Rect rect,
      int stage,
    });

/// Makes a node of each render object that the audit has a use for.
class TreeReader {
  TreeReader(MatrixRow row)
    : root = TreeNode('screen', [
        0,
        0,
        row.width.toDouble(),
        row.height.toDouble(),
      ]);

  final TreeNode root;
  final scrollers = <TreeNode, ScrollableState>{};
  final notices = <({String kind, String subject, String detail})>{};
  final _painted = <TreeNode>[];

  void notice(String kind, String detail, {String subject = ''}) =>
      notices.add((kind: kind, subject: subject, detail: detail));

  void read(RenderView view) {
    root.clip.addAll({'x': 'crops', 'y': 'crops'});
    _readChildren(view, (
      parent: root,
      owner: null,
      container: root,
      control: null,
      inert: false,
      rect: _rectOf(root),
      stage: 0,
    ));
  }

  void _readChildren(RenderObject object, _Above above) {
    void visit(RenderObject child) {
      if (object.paintsChild(child)) _read(child, above);
    }

    // Semantics leave out what is offstage. These few hide more than that.
    final hidesMore =
        object is RenderAbstractViewport ||
        object is RenderSliver && object is! RenderSliverOffstage ||
        object is RenderSemanticsAnnotations ||
        object is RenderExcludeSemantics;
    if (hidesMore) {
      object.visitChildren(visit);
    } else {
      object.visitChildrenForSemantics(visit);
    }
  }

  void _read(RenderObject object, _Above above) {
    if (object is! RenderBox) return _readChildren(object, above);
    if (!object.hasSize) return;
    final rect = _onScreen(object, Offset.zero & object.size);
    if (!rect.isFinite) return;
    final stage = rect == above.rect ? above.stage : _painted.length;
    if (object is RenderBlockSemantics && object.blocking) {
      for (final behind in _painted.skip(stage)) {
        behind.flags.add('inert');
      }
    }
    final creator = object.debugCreator;
    final element = creator is DebugCreator ? creator.element : null;
    final owner = _ownerOf(element);
    final kind = '${(owner?.widget ?? object).runtimeType}'.split('<').first;
    final node = TreeNode(kind, _sides(rect));
    _describe(object, node, above, element);
    final measurable = _describeClip(object, node, element);

    final holdsSeveral =
        object is RenderStack || object is RenderFlex || object is RenderWrap;
    final isOwnBox = owner != above.owner && rect != _rectOf(above.parent);
    final says =
        node.flags.isNotEmpty || node.marks.isNotEmpty || node.id != '';
    final kept =
        says ||
        node.clip.isNotEmpty ||
        node.shift != null ||
        holdsSeveral ||
        isOwnBox;
    final inert =
        above.inert ||
        object is RenderIgnorePointer && object.ignoring ||
        object is RenderAbsorbPointer && object.absorbing;
    if (object is RenderParagraph) _addText(object, node);
    if (kept || node.children.isNotEmpty) {
      // A paragraph that clips nothing is no more than its text.
      final isBare = !says && node.clip.isEmpty && node.children.isNotEmpty;
      above.parent.children.add(isBare ? node.children.single : node);
      for (final added in [node, ...node.children]) {
        if (inert) added.flags.add('inert');
        _painted.add(added);
      }
    }
    if (!measurable || object is RenderEditable) return;
    final isParent = kept && object is! RenderParagraph;
    _readChildren(object, (
      parent: isParent ? node : above.parent,
      owner: isParent ? owner : above.owner,
      container: holdsSeveral ? node : above.container,
      control: node.flags.contains('control') ? node : above.control,
      inert: inert,
      rect: rect,
      stage: stage,
    ));
  }

  void _describe(
    RenderBox object,
    TreeNode node,
    _Above above,
    Element? element,
  ) {
    var takesInput =
        object is RenderSemanticsGestureHandler && object.onTap != null;
    if (object is RenderSemanticsAnnotations) {
      final said = object.properties;
      takesInput =
          said.onTap != null ||
          (said.checked ?? said.toggled) != null ||
          [said.button, said.link, said.slider].contains(true);
      node.identify(said.identifier ?? '', above.container);
      if (said.scopesRoute ?? false) node.flags.add('panel');
      if (said.image ?? false) node.flags.add('image');
      if (takesInput || (said.image ?? false)) {
        node.text = said.label ?? said.tooltip ?? '';
      }
    }
    final (rect, control) = (_rectOf(node), above.control);
    final repeats =
        control != null &&
        _rectOf(control).contains(rect.center) &&
        _area(rect) >= _area(_rectOf(control)) / 2;
    // A scrim, or a backdrop that dismisses the keyboard, is not a control.
    final isBackdrop =
        rect.height >= _rectOf(root).height * 0.7 &&
        rect.top <= _rectOf(root).height * 0.3 &&
        rect.width >= _rectOf(root).width / 2;
    if (takesInput && !repeats && !isBackdrop) node.flags.add('control');
    // Without a background, a control may lose its padding unnoticed.
    if (repeats &&
        rect.width >= _rectOf(control).width &&
        _hasBackground(element?.widget)) {
      control.flags.add('painted');
    }
    if (object is RenderEditable) {
      node.flags.addAll(object.readOnly ? ['text'] : ['control', 'text-field']);
    }
    if (object is RenderImage && !above.parent.flags.contains('image')) {
      node.flags.add('image');
    }
    if (object is RenderTable) node.flags.add('table');
    final placing = object.parentData;
    if (placing is StackParentData && placing.isPositioned) {
      node.flags.add('out-of-flow');
    }
    final mover = object.parent;
    if (mover is RenderTransform || mover is RenderFractionalTranslation) {
      final by = rect.center - above.rect.center;
      if (by != Offset.zero) node.shift = [by.dx, by.dy];
    }
  }

  /// Returns false for a box whose content cannot be measured.
  bool _describeClip(RenderBox object, TreeNode node, Element? element) {
    if (object is RenderTwoDimensionalViewport ||
        object is RenderListWheelViewport) {
      notice('unmeasured', 'the content of ${node.kind}');
      return false;
    }
    var clips = false;
    object.visitChildren((child) {
      clips = clips || object.describeApproximatePaintClip(child) != null;
    });
    final scroller =
        object is RenderAbstractViewport
            ? element?.findAncestorStateOfType<ScrollableState>()
            : null;
    if (clips || scroller != null) {
      node.clip.addAll({'x': 'crops', 'y': 'crops'});
    }
    if (scroller == null) return true;
    final position = scroller.position;
    final ahead = switch (scroller.axisDirection) {
      AxisDirection.up => 0,
      AxisDirection.right => 1,
      AxisDirection.down => 2,
      AxisDirection.left => 3,
    };
    const endless = 1e7;
    node.clip[ahead.isEven ? 'y' : 'x'] = 'scrolls';
    node.range[ahead] = min(position.extentAfter, endless);
    node.range[(ahead + 2) % 4] = min(position.extentBefore, endless);
    scrollers[node] = scroller;
    if (hasUnbuiltItems(object, position)) {
      notice('unmeasured', 'the far end of ${node.kind}, a long list');
    }
    return true;
  }

  /// Adds the drawn text of a paragraph, which may be narrower than its box, or
  /// clipped by it.
  void _addText(RenderParagraph paragraph, TreeNode node) {
    final text = paragraph.text.toPlainText(includeSemanticsLabels: false);
    final lines = paragraph.getBoxesForSelection(
      TextSelection(baseOffset: 0, extentOffset: text.length),
    );
    if (lines.isEmpty || text.trim() == '') return;
    final ink = lines
        .map((line) => line.toRect())
        .reduce((a, b) => a.expandToInclude(b))
        .intersect(Offset.zero & paragraph.textSize);
    final run = TreeNode(node.kind, _sides(_onScreen(paragraph, ink)));
    node.children.add(run);
    // An icon is one letter from a private use area.
    final first = text.runes.first;
    if (text.runes.length == 1 &&
        (first >= 0xe000 && first <= 0xf8ff || first >= 0xf0000)) {
      run.flags.addAll(['text', 'ornament']);
      return;
    }
    run
      ..flags.addAll(['text', 'inline'])
      ..text = text;
    final family = paragraph.text.style?.fontFamily;
    if (!loadedFonts.contains(family)) {
      notice(
        'resource-failed',
        'its letters were measured as squares',
        subject: 'the font ${family ?? 'of text with no family'}',
      );
    }
    final overflows =
        paragraph.textSize.width > paragraph.size.width ||
        paragraph.textSize.height > paragraph.size.height;
    if (overflows && paragraph.overflow != TextOverflow.visible) {
      node.clip.addAll({'x': 'crops', 'y': 'crops'});
      if (paragraph.overflow != TextOverflow.clip) node.flags.add('truncates');
    }
  }
}

/// The nearest widget that the app built itself, and not Flutter for it.
Element? _ownerOf(Element? element) {
  if (element == null || debugIsWidgetLocalCreation(element.widget)) {
    return element;
  }
  Element? owner;
  element.visitAncestorElements((ancestor) {
    if (debugIsWidgetLocalCreation(ancestor.widget)) owner = ancestor;
    return owner == null;
  });
  return owner;
}

bool _hasBackground(Widget? widget) {
  final color = switch (widget) {
    PhysicalShape(:final color) ||
    PhysicalModel(:final color) ||
    ColoredBox(:final color) => color,
    DecoratedBox(decoration: BoxDecoration(:final color)) ||
    DecoratedBox(decoration: ShapeDecoration(:final color)) => color,
    _ => null,
  };
  return color != null && color != const Color(0x00000000);
}

Rect _onScreen(RenderObject object, Rect local) =>
    MatrixUtils.transformRect(object.getTransformTo(null), local);

List<double> _sides(Rect rect) => [
  rect.left,
  rect.top,
  rect.right,
  rect.bottom,
];

Rect _rectOf(TreeNode node) =>
    Rect.fromLTRB(node.box[0], node.box[1], node.box[2], node.box[3]);

double _area(Rect rect) => rect.width * rect.height;

// Writes measured trees as a recording, and has koder-overflow-audit check it.
// Written by koder-overflow-audit init. Nothing here needs Flutter.

import 'dart:convert';
import 'dart:io';
import 'dart:math';

const suiteFolder = 'tests/regression/visual';

/// One viewport, with the layouts (cells) in which it is measured.
class MatrixRow {
  const MatrixRow(this.id, this.width, this.height, this.device, this.cells);

  final String id;
  final int width;
  final int height;

  /// "phone", "tablet" or "desktop".
  final String device;
  final List<MatrixCell> cells;
}

/// One arrangement of system bars or keyboard, at one text scale.
class MatrixCell {
  const MatrixCell(this.chrome, this.kind, this.insets, this.textScale);

  final String chrome;
  final String kind;

  /// Top, right, bottom, left.
  final List<double> insets;
  final double textScale;
}

/// One measured box. Its lengths are logical pixels.
class TreeNode {
  TreeNode(this.kind, this.box);

  /// What it is built from, such as "ElevatedButton".
  final String kind;

  /// Left, top, right, bottom, not clipped.
  final List<double> box;
  final flags = <String>{};
  final marks = <String, String>{};
  final children = <TreeNode>[];
  String id = '';
  String text = '';

  /// For each axis that it clips, "x" or "y": "crops" or "scrolls".
  final clip = <String, String>{};

  /// How far it can scroll towards the top, right, bottom and left.
  final range = <double>[0, 0, 0, 0];

  /// What real input did towards each edge: "moved" or "stuck".
  final tried = <String, String>{};
  List<double>? shift;

  /// Reads a semantics identifier, which may mark the node for the audit.
  void identify(String identifier, TreeNode container) {
    final decorative = RegExp(r'^kds-decorative(:(.*))?$');
    final match = decorative.firstMatch(identifier);
    if (match != null) {
      flags.add('decorative');
      container.flags.add('positioned');
      final group = match[2] ?? '';
      if (group.isNotEmpty) marks['decorative-group'] = group;
    } else if (identifier.toLowerCase().startsWith('allowed-by')) {
      marks['overflow'] = identifier;
    } else {
      id = identifier;
    }
  }

  Iterable<TreeNode> get _all sync* {
    yield this;
    for (final child in children) {
      yield* child._all;
    }
  }

  bool get _isContent => flags.any(const {'text', 'image'}.contains);

  String get _label {
    final texts = _all.map((node) => node.text.trim());
    final first = texts.firstWhere((text) => text != '', orElse: () => '');
    final runes = first.replaceAll(RegExp(r'\s+'), ' ').runes;
    return runes.length > 60
        ? '${String.fromCharCodes(runes.take(59))}…'
        : String.fromCharCodes(runes);
  }

  /// The distance from a control's edges to what it shows.
  List<double>? get _padding {
    if (!flags.contains('control')) return null;
    final shown = _all.where(
      (n) => n._isContent || n.flags.contains('text-field'),
    );
    if (shown.isEmpty) return null;
    double gap(int side, int sign) =>
        max(0, shown.map((n) => sign * (n.box[side] - box[side])).reduce(min));
    return [gap(1, 1), gap(2, -1), gap(3, -1), gap(0, 1)];
  }
}

/// The lines of one layout. [notices] say what could not be measured, by kind.
String recordCell(
  MatrixRow row,
  MatrixCell cell,
  String state,
  TreeNode root,
  Set<({String kind, String subject, String detail})> notices,
) {
  final heading = jsonEncode({
    'viewport': {
      'id': row.id,
      'width': row.width,
      'height': row.height,
      'device': row.device,
    },
    if (cell.kind != 'none') ...{
      'chrome': {'id': cell.chrome, 'kind': cell.kind, 'insets': cell.insets},
      'overlay': cell.insets,
    },
    'state': state,
    'textScale': cell.textScale,
    'notices': [
      for (final notice in notices)
        {
          'kind': notice.kind,
          'subject': notice.subject,
          'detail': notice.detail,
        },
    ],
  });
  final names = _nameAll(root);
  final lines = <String>[];
  void add(TreeNode node, int depth) {
    lines.add(jsonEncode(_fields(node, depth, names[node]!)));
    for (final child in node.children) {
      add(child, depth + 1);
    }
  }

  add(root, 0);
  return '${heading.substring(0, heading.length - 1)},\n"nodes":[\n${lines.join(',\n')}\n]}';
}

/// Names are unique, and do not change with the padding for system bars or
/// keyboard.
Map<TreeNode, String> _nameAll(TreeNode root) {
  final names = {root: root.kind};
  final counts = <String, int>{};
  bool matters(TreeNode node) =>
      node._isContent ||
      node.flags.any(const {'control', 'decorative'}.contains);
  final nodes = root._all.skip(1);
  for (final node in [
    ...nodes.where(matters),
    ...nodes.where((n) => !matters(n)),
  ]) {
    final label = node._label;
    final name = [
      node.kind,
      if (node.id != '') '#${node.id}' else if (label != '') '"$label"',
    ].join(' ');
    final count = counts[name] = (counts[name] ?? 0) + 1;
    names[node] = count == 1 ? name : '$name ($count)';
  }
  return names;
}

Map<String, Object?> _fields(TreeNode node, int depth, String name) {
  final says = node._isContent || node.flags.contains('control');
  return {
    'depth': depth,
    'name': name,
    'box': node.box,
    if (node.flags.isNotEmpty) 'flags': node.flags.join(' '),
    if (node.id != '') 'id': node.id,
    if (says) 'text': node._label,
    if (node.clip.isNotEmpty) ...{
      'clip': {...node.clip, 'range': node.range},
      'tried': {'right': 'untried', 'bottom': 'untried', ...node.tried},
    },
    'padding': node._padding,
    'shift': node.shift,
    if (node.marks.isNotEmpty) 'marks': node.marks,
    'kind': node.kind,
    'key': _keyOf(name),
  }..removeWhere((_, value) => value == null);
}

String _keyOf(String name) {
  var hash = 17;
  for (final unit in name.codeUnits) {
    hash = (hash * 1000003 + unit) & 0xffffffffffffff;
  }
  return (hash + 1).toRadixString(16);
}

/// Checks recorded layouts in one category, and compares them with the
/// snapshots.
({bool passed, String report}) judgeCells(
  MatrixRow row,
  String category,
  List<String> cells, {
  required bool updateSnapshots,
}) {
  const renderer = {
    'name': 'flutter',
    'capabilities': [
      'unclipped-bounds',
      'scroll-ranges',
      'decoratives',
      'chrome:system-insets',
      'chrome:keyboard',
      'text-scale',
      'inspect',
      'real-input',
    ],
  };
  final file =
      File('build/koder-layout/${row.id}-$category.trees.json')
        ..createSync(recursive: true)
        ..writeAsStringSync(
          '{"version":1,"target":"app","renderer":${jsonEncode(renderer)},\n'
          '"cells":[\n${cells.join(',\n')}\n]}\n',
        );
  final command =
      Platform.environment['KODER_OVERFLOW_AUDIT'] ?? 'koder-overflow-audit';
  final arguments = [
    file.path,
    '--viewport=${row.id}',
    '--category=$category',
    '--snapshots=$suiteFolder/__snapshots__',
    if (updateSnapshots) '--update-snapshots',
  ];
  try {
    final run = Process.runSync(
      command,
      arguments,
      stdoutEncoding: utf8,
      stderrEncoding: utf8,
    );
    final report = '${run.stdout}${run.stderr}'.replaceAll(
      '--update-snapshots',
      '--update-goldens',
    );
    return (passed: run.exitCode == 0, report: report);
  } on ProcessException catch (error) {
    return (
      passed: false,
      report:
          'Cannot run $command (${error.message}): put it on PATH, '
          'or set KODER_OVERFLOW_AUDIT to its path.',
    );
  }
}

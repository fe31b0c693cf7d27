// flutter test draws every letter as a square, which makes text far too wide.
// This loads the real fonts. Written by koder-overflow-audit init.

import 'dart:convert';
import 'dart:io';

import 'package:flutter/services.dart';
import 'package:flutter_test/flutter_test.dart';

/// The families that have their real widths.
final loadedFonts = <String>{};

/// Loads the app's own fonts, and the Roboto that comes with Flutter.
Future<void> loadRealFonts() async {
  if (loadedFonts.isNotEmpty) return;
  TestWidgetsFlutterBinding.ensureInitialized();
  final manifest = jsonDecode(await rootBundle.loadString('FontManifest.json'));
  for (final family
      in (manifest as List<Object?>).cast<Map<String, Object?>>()) {
    final fonts =
        (family['fonts'] as List<Object?>).cast<Map<String, Object?>>();
    await _load(family['family'] as String, [
      for (final font in fonts)
        rootBundle.load(Uri.decodeFull(font['asset'] as String)),
    ]);
  }
  final sdk = Platform.environment['FLUTTER_ROOT'];
  final folder = Directory('$sdk/bin/cache/artifacts/material_fonts');
  if (loadedFonts.contains('Roboto') || !folder.existsSync()) return;
  final roboto = RegExp(r'roboto-\w+\.ttf$', caseSensitive: false);
  await _load('Roboto', [
    for (final file in folder.listSync().whereType<File>())
      if (roboto.hasMatch(file.path))
        file.readAsBytes().then(ByteData.sublistView),
  ]);
}

Future<void> _load(String family, List<Future<ByteData>> fonts) async {
  if (fonts.isEmpty) return;
  final loader = FontLoader(family);
  fonts.forEach(loader.addFont);
  await loader.load();
  loadedFonts.add(family);
}

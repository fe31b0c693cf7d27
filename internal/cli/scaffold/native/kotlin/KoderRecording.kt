// Writes measured trees as a recording, and has koder-overflow-audit check it. Written by koder-overflow-audit init.
// Nothing here needs Android.
package koder.layout

import java.io.File
import java.io.IOException

/** One viewport, with the layouts (cells) in which it is measured. [device] is "phone", "tablet" or "desktop". */
internal class MatrixRow(val id: String, val width: Int, val height: Int, val device: String, val cells: List<MatrixCell>)

/** One arrangement of system bars or keyboard, at one text scale. [insets] are top, right, bottom, left. */
internal class MatrixCell(val chrome: String, val kind: String, val insets: List<Int>, val textScale: Float)

/** One measured box, in dp. [box] is left, top, right, bottom, not clipped. */
internal class TreeNode(val kind: String, val box: List<Float>) {
    val flags = linkedSetOf<String>()
    val marks = linkedMapOf<String, String>()
    val children = mutableListOf<TreeNode>()
    var id = ""
    var text = ""

    /** For each axis that it clips, "x" or "y": "crops" or "scrolls". */
    val clip = linkedMapOf<String, String>()

    /** How far it can scroll towards the top, right, bottom and left. */
    val range = mutableListOf(0f, 0f, 0f, 0f)

    /** What real input did towards each edge: "moved" or "stuck". */
    val tried = linkedMapOf("right" to "untried", "bottom" to "untried")

    /** Reads a test tag, which may mark the node for the audit. */
    fun identify(tag: String, container: TreeNode) {
        val group = tag.substringAfter(':', "")
        when {
            tag.substringBefore(':') == "kds-decorative" -> {
                flags += "decorative"
                container.flags += "positioned"
                if (group != "") marks["decorative-group"] = group
            }
            tag.startsWith("allowed-by", ignoreCase = true) -> marks["overflow"] = tag
            else -> id = tag
        }
    }

    fun all(): List<TreeNode> = listOf(this) + children.flatMap { it.all() }

    fun has(vararg any: String) = any.any { it in flags }
}

private fun TreeNode.label(): String {
    val first = all().firstOrNull { it.text.isNotBlank() }?.text.orEmpty().trim().replace(Regex("\\s+"), " ")
    return if (first.codePointCount(0, first.length) > 60) first.take(first.offsetByCodePoints(0, 59)) + "\u2026" else first
}

/** The distance from a control's edges to what it shows. */
private fun TreeNode.padding(): List<Float>? {
    val shown = all().filter { it.has("text", "image", "text-field") }
    if (!has("control") || shown.isEmpty()) return null
    fun gap(side: Int, sign: Int) = shown.minOf { sign * (it.box[side] - box[side]) }.coerceAtLeast(0f)
    return listOf(gap(1, 1), gap(2, -1), gap(3, -1), gap(0, 1))
}

/** The lines of one layout. [unmeasured] says what the tree leaves out. */
internal fun recordCell(row: MatrixRow, cell: MatrixCell, state: String, root: TreeNode, unmeasured: Set<String>): String {
    val hasChrome = cell.kind != "none"
    val heading = mapOf(
        "viewport" to mapOf("id" to row.id, "width" to row.width, "height" to row.height, "device" to row.device),
        "chrome" to mapOf("id" to cell.chrome, "kind" to cell.kind, "insets" to cell.insets).takeIf { hasChrome },
        "overlay" to cell.insets.takeIf { hasChrome },
        "state" to state,
        "textScale" to cell.textScale,
        "notices" to unmeasured.map { mapOf("kind" to "unmeasured", "detail" to it) },
    )
    val counts = mutableMapOf<String, Int>()
    val lines = mutableListOf<String>()
    fun add(node: TreeNode, depth: Int) {
        val label = if (depth == 0) "" else node.label()
        val stem = node.kind + if (node.id != "") " #${node.id}" else if (label != "") " \"$label\"" else ""
        val count = (counts[stem] ?: 0) + 1
        counts[stem] = count
        lines += json(fieldsOf(node, depth, if (count == 1) stem else "$stem ($count)"))
        node.children.forEach { add(it, depth + 1) }
    }
    add(root, 0)
    return json(heading).dropLast(1) + lines.joinToString(",\n", ",\n\"nodes\":[\n", "\n]}")
}

private fun fieldsOf(node: TreeNode, depth: Int, name: String): Map<String, Any?> = mapOf(
    "depth" to depth,
    "name" to name,
    "box" to node.box,
    "flags" to node.flags.joinToString(" ").ifEmpty { null },
    "id" to node.id.ifEmpty { null },
    "text" to node.label().takeIf { node.has("text", "image", "control") },
    "clip" to (mapOf<String, Any>("range" to node.range) + node.clip).takeIf { node.clip.isNotEmpty() },
    "tried" to node.tried.takeIf { node.clip.isNotEmpty() },
    "padding" to node.padding(),
    "marks" to node.marks.takeIf { it.isNotEmpty() },
    "kind" to node.kind,
    "key" to (name.fold(17L) { hash, letter -> (hash * 1000003 + letter.code) and 0xffffffffffffffL } + 1).toString(16),
)

/** Fields that are null are left out. */
private fun json(value: Any?): String = when (value) {
    is Map<*, *> -> value.entries.filter { it.value != null }.joinToString(",", "{", "}") { json(it.key) + ":" + json(it.value) }
    is List<*> -> value.joinToString(",", "[", "]") { json(it) }
    is String -> value.asIterable().joinToString("", "\"", "\"") {
        if (it == '"' || it == '\\') "\\$it" else if (it < ' ') "\\u" + it.code.toString(16).padStart(4, '0') else "$it"
    }
    else -> value.toString()
}

internal class Verdict(val passed: Boolean, val report: String)

/** Checks recorded layouts in one category, and compares them with the snapshots. */
internal fun judgeCells(row: MatrixRow, category: String, cells: List<String>): Verdict {
    fun setting(name: String) = checkNotNull(System.getProperty("koder.$name")) { "koder.$name is not set: run this test through Gradle" }
    val capabilities = listOf(
        "unclipped-bounds", "scroll-ranges", "decoratives", "chrome:system-insets", "chrome:keyboard", "text-scale", "inspect", "real-input",
    )
    val heading = mapOf("version" to 1, "target" to "app", "renderer" to mapOf("name" to "compose", "capabilities" to capabilities))
    val file = File(setting("recordings"), "${row.id}-$category.trees.json")
    file.parentFile?.mkdirs()
    file.writeText(json(heading).dropLast(1) + cells.joinToString(",\n", ",\n\"cells\":[\n", "\n]}\n"))

    val command = System.getenv("KODER_OVERFLOW_AUDIT") ?: "koder-overflow-audit"
    val arguments = listOfNotNull(
        command, file.path, "--viewport=${row.id}", "--category=$category",
        "--snapshots=${setting("snapshots")}", "--update-snapshots".takeIf { setting("update") == "true" },
    )
    return try {
        val process = ProcessBuilder(arguments).redirectErrorStream(true).start()
        val report = process.inputStream.reader().use { it.readText() }
        Verdict(process.waitFor() == 0, report.replace("--update-snapshots", "-PupdateSnapshots"))
    } catch (error: IOException) {
        Verdict(false, "Cannot run $command (${error.message}): put it on PATH, or set KODER_OVERFLOW_AUDIT to its path.")
    }
}

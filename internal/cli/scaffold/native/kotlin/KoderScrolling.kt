// Measures how far scrollers go, and tries them with real swipes. Written by koder-overflow-audit init.
package koder.layout

import androidx.compose.ui.geometry.Offset
import androidx.compose.ui.semantics.ScrollAxisRange
import androidx.compose.ui.semantics.SemanticsActions
import androidx.compose.ui.semantics.SemanticsNode
import androidx.compose.ui.semantics.SemanticsProperties
import androidx.compose.ui.semantics.getOrNull
import androidx.compose.ui.test.SemanticsMatcher
import androidx.compose.ui.test.performTouchInput
import androidx.compose.ui.test.swipe
import androidx.compose.ui.unit.LayoutDirection
import kotlin.math.abs

/** A lazy list is followed for this many steps of half its own length. */
private const val MOST_STEPS = 20

private val edges = listOf("top", "right", "bottom", "left")

/** One axis of a node that scrolls. [items] are the nodes of its children, by their semantics IDs. */
internal class Scroller(
    private val reader: TreeReader,
    private val source: SemanticsNode,
    private val node: TreeNode,
    items: Map<Int, TreeNode>,
    private val axis: ScrollAxisRange,
    private val vertical: Boolean,
) {
    private val items = items.toMutableMap()
    private val isLazy = SemanticsProperties.IndexForKey in source.config

    /** The side towards which the axis's value grows, as a position in [edges], and the opposite one. */
    private val ahead = when {
        vertical -> if (axis.reverseScrolling) 0 else 2
        axis.reverseScrolling != (source.layoutInfo.layoutDirection == LayoutDirection.Rtl) -> 3
        else -> 1
    }
    private val behind = (ahead + 2) % 4

    init {
        node.clip[if (vertical) "y" else "x"] = "scrolls"
        for (side in listOf(ahead, behind)) {
            // A lazy list only says whether there is more, so it goes at least as far as the items that it shows.
            node.range[side] = if (!isLazy) roomTowards(side) / reader.density else if (roomTowards(side) > 0) overhang(side) else 0f
        }
    }

    private fun roomTowards(side: Int) = (if (side == ahead) axis.maxValue() - axis.value() else axis.value()).coerceIn(0f, 1e7f)

    private fun overhang(side: Int): Float {
        val at = (side + 3) % 4
        val past = node.all().maxOf { (it.box[at] - node.box[at]) * signOf(side) }
        return past + lengthInDp()
    }

    private fun signOf(side: Int) = if (side == 1 || side == 2) 1 else -1

    private fun lengthInDp() = if (vertical) node.box[3] - node.box[1] else node.box[2] - node.box[0]

    private fun along(distance: Float) = if (vertical) Offset(0f, distance) else Offset(distance, 0f)

    private fun isPresent() = source.layoutInfo.isAttached && source.layoutInfo.isPlaced && !node.has("inert")

    fun explore() {
        val isPager = SemanticsActions.PageRight in source.config || SemanticsActions.PageDown in source.config
        if (isLazy && !isPager && !node.has("inert")) {
            if (roomTowards(behind) > 0) reader.unmeasured += "the start of a lazy list that opens scrolled"
            if (roomTowards(ahead) > 0 && !(isPresent() && follow())) reader.unmeasured += "the far end of a lazy list"
        }
        for (side in listOf(ahead, behind)) {
            if (node.range[side] > 1 && isPresent()) trySwipes(side)?.let { node.tried[edges[side]] = it }
        }
    }

    private fun scrollBy(dp: Float) {
        val pixels = along(dp * reader.density)
        reader.compose.runOnIdle { source.config.getOrNull(SemanticsActions.ScrollBy)?.action?.invoke(pixels.x, pixels.y) }
        reader.compose.waitForIdle()
    }

    /** How far the items have been carried from where they were first seen. A sticky header stays, and is ignored. */
    private fun carried(): Offset? = source.placedChildren().mapNotNull { child ->
        items[child.id]?.let { Offset(it.box[0], it.box[1]) - reader.placeOf(child).topLeft }
    }.maxByOrNull { abs(if (vertical) it.y else it.x) }

    /** Scrolls on, adding each item that is composed, and back again. Returns whether it came to the end. */
    private fun follow(): Boolean {
        val start = carried() ?: return false
        var steps = 0
        var travel = 0f
        while (roomTowards(ahead) > 0 && steps < MOST_STEPS) {
            scrollBy(lengthInDp() / 2)
            steps++
            val scrolled = carried() ?: break
            travel = abs(if (vertical) scrolled.y - start.y else scrolled.x - start.x)
            val inner = mutableListOf<Scroller>()
            for (child in source.placedChildren().filter { it.id !in items }) {
                items[child.id] = reader.add(child, node, scrolled, source.boundsInRoot, inner)
            }
            inner.forEach { it.explore() }
        }
        val ended = roomTowards(ahead) <= 0
        node.range[ahead] = if (ended) travel else overhang(ahead)
        repeat(steps) { scrollBy(-lengthInDp() / 2) }
        return ended
    }

    /** Returns null when a swipe cannot be aimed, or proves nothing. */
    private fun trySwipes(side: Int): String? {
        val area = source.boundsInRoot
        val length = if (vertical) area.height else area.width
        if (area.isEmpty || length < 48 * reader.density || roomTowards(side) <= 0) return null
        val start = axis.value()
        val matcher = SemanticsMatcher("the scroller") { it.id == source.id }
        // A collapsing bar may take the first swipes.
        for (share in listOf(0.5f, 0.15f, 0.85f)) {
            val middle = if (vertical) Offset(area.width * share, area.height / 2) else Offset(area.width / 2, area.height * share)
            val half = along(0.4f * length * signOf(side))
            reader.compose.onNode(matcher, useUnmergedTree = true).performTouchInput { swipe(middle + half, middle - half, 1000L) }
            reader.compose.waitForIdle()
            if (axis.value() != start) return "moved"
            if (!isPresent()) return null
        }
        val holdsAnother = node.all().drop(1).any { it.clip[if (vertical) "y" else "x"] == "scrolls" }
        return if (holdsAnother && SemanticsActions.ScrollBy in source.config) null else "stuck"
    }
}

// Reads the semantics tree. Written by koder-overflow-audit init.
package koder.layout

import androidx.compose.ui.geometry.Offset
import androidx.compose.ui.geometry.Rect
import androidx.compose.ui.semantics.Role
import androidx.compose.ui.semantics.SemanticsActions
import androidx.compose.ui.semantics.SemanticsNode
import androidx.compose.ui.semantics.SemanticsProperties
import androidx.compose.ui.semantics.getOrNull
import androidx.compose.ui.test.isDialog
import androidx.compose.ui.test.isPopup
import androidx.compose.ui.test.junit4.ComposeContentTestRule
import androidx.compose.ui.test.onNodeWithTag
import androidx.compose.ui.unit.toSize

/** Items that a lazy list holds ready have no place yet. */
internal fun SemanticsNode.placedChildren() = children.filter { it.layoutInfo.isPlaced }

/** Makes a node of each node in the unmerged semantics tree. */
internal class TreeReader(val compose: ComposeContentTestRule, row: MatrixRow, private val cell: MatrixCell) {
    val root = TreeNode("screen", listOf(0f, 0f, row.width.toFloat(), row.height.toFloat()))
    val unmeasured = linkedSetOf<String>()

    private val screen = compose.onNodeWithTag(SCREEN_TAG, useUnmergedTree = true).fetchSemanticsNode()
    private val origin = screen.positionOnScreen

    /** Pixels to the dp. */
    val density = screen.size.width / row.width.toFloat()

    fun read() {
        root.clip += listOf("x" to "crops", "y" to "crops")
        val scrollers = mutableListOf<Scroller>()
        screen.placedChildren().forEach { add(it, root, Offset.Zero, screen.boundsInRoot, scrollers) }
        for (window in compose.onAllNodes(isDialog() or isPopup(), useUnmergedTree = true).fetchSemanticsNodes()) {
            if (SemanticsProperties.IsDialog in window.config) root.all().drop(1).forEach { it.flags += "inert" }
            if (cell.kind == "none") {
                add(window, root, Offset.Zero, window.boundsInRoot, scrollers)
            } else {
                unmeasured += "a dialog or popup, whose own window does not get the insets of the system bars or keyboard"
            }
        }
        // Scrolling comes last, since it can collapse bars and dispose of items.
        scrollers.forEach { it.explore() }
    }

    /** Where a node lies now, in dp and not clipped. */
    fun placeOf(source: SemanticsNode): Rect = inDp(Rect(source.positionOnScreen - origin, source.size.toSize()))

    private fun inDp(rect: Rect) = Rect(rect.left / density, rect.top / density, rect.right / density, rect.bottom / density)

    /**
     * Adds a node and all within it, and lists their scrollers, the innermost first. [scrolled] is how far it has been
     * carried since the screen was at rest. [opening] is what the known clips let show, in its window's pixels.
     */
    fun add(source: SemanticsNode, parent: TreeNode, scrolled: Offset, opening: Rect, scrollers: MutableList<Scroller>): TreeNode {
        val place = placeOf(source).translate(scrolled)
        val node = TreeNode(kindOf(source), listOf(place.left, place.top, place.right, place.bottom))
        describe(source, node, parent)
        val shown = opening.intersect(Rect(source.positionInRoot, source.size.toSize()))
        val crop = cropAround(source, node, shown, scrolled)
        (crop ?: parent).children += node
        if (crop != null) parent.children += crop

        val scrolls = SemanticsProperties.VerticalScrollAxisRange in source.config || SemanticsProperties.HorizontalScrollAxisRange in source.config
        val inner = if (scrolls || crop != null) source.boundsInRoot else opening
        val items = source.placedChildren().associate { it.id to add(it, node, scrolled, inner, scrollers) }
        if (scrolls) {
            node.clip += listOf("x" to "crops", "y" to "crops")
            source.config.getOrNull(SemanticsProperties.HorizontalScrollAxisRange)?.let { scrollers += Scroller(this, source, node, items, it, false) }
            source.config.getOrNull(SemanticsProperties.VerticalScrollAxisRange)?.let { scrollers += Scroller(this, source, node, items, it, true) }
        }
        return node
    }

    /** Semantics do not say what clips. A node that shows less than it should is given a box that crops it. */
    private fun cropAround(source: SemanticsNode, node: TreeNode, expected: Rect, scrolled: Offset): TreeNode? {
        val actual = source.boundsInRoot
        if (expected.isEmpty || actual.isEmpty) return null
        val lost = listOf(actual.left - expected.left, actual.top - expected.top, expected.right - actual.right, expected.bottom - actual.bottom)
        if (lost.all { it <= density }) return null
        val seen = inDp(actual.translate(source.positionOnScreen - source.positionInRoot - origin)).translate(scrolled)
        val sides = listOf(seen.left, seen.top, seen.right, seen.bottom).mapIndexed { i, side -> if (lost[i] > density) side else node.box[i] }
        return TreeNode("Clip", sides).apply { clip += listOf("x" to "crops", "y" to "crops") }
    }

    private fun describe(source: SemanticsNode, node: TreeNode, parent: TreeNode) {
        val said = source.config
        node.identify(said.getOrNull(SemanticsProperties.TestTag).orEmpty(), parent)
        // What a user has typed into a field is never read.
        val text = said.getOrNull(SemanticsProperties.Text)?.joinToString(" ").orEmpty()
        node.text = text.ifEmpty { said.getOrNull(SemanticsProperties.ContentDescription)?.joinToString(" ").orEmpty() }
        // A scrim, or a backdrop that dismisses the keyboard, is not a control.
        val isBackdrop = node.box[3] - node.box[1] >= root.box[3] * 0.7f && node.box[2] - node.box[0] >= root.box[2] / 2
        when {
            SemanticsActions.SetText in said -> node.flags += listOf("control", "text-field")
            SemanticsActions.OnClick in said || SemanticsActions.SetProgress in said -> if (!isBackdrop) node.flags += "control"
            said.getOrNull(SemanticsProperties.Role) == Role.Image -> node.flags += "image"
            text.isNotBlank() -> node.flags += listOf("text", "inline")
        }
        // A closed drawer or sheet stays in the tree, beside the screen.
        if (SemanticsProperties.PaneTitle in said) node.flags += listOf("panel", "out-of-flow")
        if (SemanticsProperties.IsDialog in said || SemanticsProperties.IsPopup in said) node.flags += "out-of-flow"
        if (node.has("text", "control") && (source.size.width == 0 || source.size.height == 0)) {
            unmeasured += "${node.kind} \"${node.text.take(60)}\", which was left no room at all"
        }
    }
}

private fun kindOf(source: SemanticsNode): String {
    val said = source.config
    return said.getOrNull(SemanticsProperties.Role)?.toString() ?: when {
        SemanticsActions.SetText in said -> "TextField"
        SemanticsActions.OnClick in said -> "Clickable"
        SemanticsProperties.Text in said -> "Text"
        SemanticsProperties.VerticalScrollAxisRange in said || SemanticsProperties.HorizontalScrollAxisRange in said -> "Scroller"
        SemanticsProperties.PaneTitle in said -> "Pane"
        else -> "Box"
    }
}

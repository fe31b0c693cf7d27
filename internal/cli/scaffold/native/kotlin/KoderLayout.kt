// What each spec extends. Written by koder-overflow-audit init; edit App.kt.
package koder.layout

import android.content.ComponentName
import androidx.activity.ComponentActivity
import androidx.compose.foundation.layout.Box
import androidx.compose.foundation.layout.fillMaxSize
import androidx.compose.runtime.Composable
import androidx.compose.runtime.CompositionLocalProvider
import androidx.compose.runtime.key
import androidx.compose.runtime.mutableStateOf
import androidx.compose.ui.Modifier
import androidx.compose.ui.platform.LocalDensity
import androidx.compose.ui.platform.testTag
import androidx.compose.ui.test.DeviceConfigurationOverride
import androidx.compose.ui.test.FontScale
import androidx.compose.ui.test.ForcedSize
import androidx.compose.ui.test.WindowInsets
import androidx.compose.ui.test.junit4.createComposeRule
import androidx.compose.ui.test.then
import androidx.compose.ui.unit.DpSize
import androidx.compose.ui.unit.dp
import androidx.core.graphics.Insets
import androidx.core.view.WindowInsetsCompat
import org.junit.Assert.assertTrue
import org.junit.Rule
import org.junit.Test
import org.junit.rules.ExternalResource
import org.junit.rules.RuleChain
import org.junit.runner.RunWith
import org.robolectric.RobolectricTestRunner
import org.robolectric.RuntimeEnvironment
import org.robolectric.Shadows.shadowOf
import org.robolectric.annotation.Config
import org.robolectric.annotation.GraphicsMode

internal const val SCREEN_TAG = "koder-screen"

/** The specs of one viewport share its measurement. */
private val measured = mutableMapOf<String, List<String>>()

/** Tests one category at one viewport, in each layout state and with the system bars and keyboard. Native graphics give text its real size. */
@RunWith(RobolectricTestRunner::class)
@GraphicsMode(GraphicsMode.Mode.NATIVE)
@Config(sdk = [34])
abstract class LayoutAudit(private val viewport: String, private val category: String) {
    // Later releases have a successor to this rule, which earlier ones lack.
    @Suppress("DEPRECATION")
    private val compose = createComposeRule()

    /** Declares the rule's activity here, so that the app's own manifest can stay as it is. */
    private val host = object : ExternalResource() {
        override fun before() {
            val application = RuntimeEnvironment.getApplication()
            shadowOf(application.packageManager).addActivityIfNotPresent(ComponentName(application, ComponentActivity::class.java))
        }
    }

    @get:Rule
    val rules: RuleChain = RuleChain.outerRule(host).around(compose)

    @Test
    fun passesLayoutAudit() {
        val row = matrixRows.first { it.id == viewport }
        val verdict = judgeCells(row, category, measured.getOrPut(viewport) { measure(row) })
        assertTrue(verdict.report, verdict.passed)
        // A passing test lists its warnings, and what could not be checked.
        println(verdict.report)
    }

    private fun measure(row: MatrixRow): List<String> {
        val shown = mutableStateOf<Pair<String, MatrixCell>?>(null)
        compose.setContent {
            val current = shown.value
            if (current != null) key(current) { Screen(row, current.second) }
        }
        val states = mapOf<String, () -> Unit>("default" to {}) + compose.layoutStates(row)
        return states.flatMap { (state, steps) ->
            row.cells.map { cell ->
                compose.runOnIdle { shown.value = state to cell }
                settle()
                steps()
                settle()
                val reader = TreeReader(compose, row, cell)
                reader.read()
                recordCell(row, cell, state, reader.root, reader.unmeasured)
            }
        }
    }

    private fun settle() {
        compose.waitForIdle()
        compose.mainClock.advanceTimeBy(500)
        compose.waitForIdle()
    }
}

@Composable
private fun Screen(row: MatrixRow, cell: MatrixCell) {
    val size = DeviceConfigurationOverride.ForcedSize(DpSize(row.width.dp, row.height.dp))
    DeviceConfigurationOverride(DeviceConfigurationOverride.FontScale(cell.textScale) then size) {
        val density = LocalDensity.current
        DeviceConfigurationOverride(DeviceConfigurationOverride.WindowInsets(insetsOf(cell, density.density))) {
            // That override hosts its content in a view of its own, which would set the density anew.
            CompositionLocalProvider(LocalDensity provides density) {
                Box(Modifier.fillMaxSize().testTag(SCREEN_TAG)) { AppUnderAudit() }
            }
        }
    }
}

private fun insetsOf(cell: MatrixCell, density: Float): WindowInsetsCompat {
    val (top, right, bottom, left) = cell.insets.map { Math.round(it * density) }
    val insets = WindowInsetsCompat.Builder()
    fun show(type: Int, sides: Insets) {
        insets.setInsets(type, sides).setVisible(type, true)
    }
    when {
        cell.kind == "keyboard" -> show(WindowInsetsCompat.Type.ime(), Insets.of(0, 0, 0, bottom))
        cell.kind != "none" -> {
            val isCutout = cell.chrome == "notch"
            show(WindowInsetsCompat.Type.statusBars(), Insets.of(0, top, 0, 0))
            show(WindowInsetsCompat.Type.navigationBars(), if (isCutout) Insets.of(0, 0, 0, bottom) else Insets.of(left, 0, right, bottom))
            if (isCutout) show(WindowInsetsCompat.Type.displayCutout(), Insets.of(left, top, right, 0))
        }
    }
    return insets.build()
}

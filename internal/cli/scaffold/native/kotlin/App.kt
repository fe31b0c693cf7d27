// How the layout audit shows your app. This file is yours to edit.
package koder.layout

import androidx.compose.runtime.Composable
import androidx.compose.ui.test.junit4.ComposeContentTestRule

/** What your activity gives to setContent, theme included. It is composed again for each layout. */
@Composable
internal fun AppUnderAudit() {
    error("Call your app's root composable from AppUnderAudit(), in tests/regression/visual/App.kt")
}

/**
 * The layout states of a viewport besides "default", each with the steps to it:
 *
 *     if (row.device == "phone") put("drawer-open") { onNodeWithContentDescription("Menu").performClick() }
 */
internal fun ComposeContentTestRule.layoutStates(row: MatrixRow): Map<String, () -> Unit> = buildMap<String, () -> Unit> {}

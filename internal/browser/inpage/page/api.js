// What the Go side calls. This file comes last, so that all it names is defined.

if (window === top) {
  addEventListener("animationstart", collectStartedAnimations, true);
  addEventListener("koder-animate", collectAnimationsOf, true);
  addEventListener("load", collectAnimations, true);
}

const api = {
  beginSettling, settle, listOutstanding, advanceTo, awaitStillness, scrollDown, scrollBack, unloadPage, forgetVisit, readStorage, seedStorage,
  awaitViewport, read, pin, unpin, replaceBody, variablesOf, directionOf, scanStamp, sample, surveyPage, prepareScreenshot, endScreenshot, release,
  aim, beginGesture, awaitMovement, endGesture, endTrial, ignoresViewport, look, hitTest, identify,
  inputStyles, beginReaching, aimReach, aimPager, awaitProgress, progressInNextFrame, beginDismissing, awaitDismissal, dismissedByBrowser,
  hidesKeyboardInset, listTextPieces, noteSecrets, maskSecrets, beginFilling, restrict, triedToLeave,
  storyProgress, storySettings, isolateStory, fitStory, restoreDatabases, awaitDatabases: () => databasesRestored,
  startVariant, setVariant, completeVariant, describe: describeAsWritten, ready: readyAsWritten, selectOption: selectOptionAsWritten,
  ...contentProbes, ...inputProbes,
  ...originProbes, findNodes, trySelectors, sideScripts, styles, movement, restyle,
  status: loadStatus, markupHash,
  awaitFrame: nextFrame,
  /** @param {number} node */
  element: (node) => (boxes[node].element.isConnected ? boxes[node].element : null),
};

/**
 * Answers a contract.Probe.
 * @param {string} name
 * @param {unknown} question
 * @returns {unknown}
 */
function answerProbe(name, question) {
  if (!Object.hasOwn(api, name)) throw new Error(`the page script has no function for the probe "${name}": list one in api.js`);
  return Reflect.get(api, name)(question);
}

Object.assign(globalThis, { koder: { ...api, answerProbe } });

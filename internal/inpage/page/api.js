// What the Go side calls. This file comes last, so that all it names is defined.

if (window === top) {
  addEventListener("animationstart", collectAnimationsOf, true);
  addEventListener("koder-animate", collectAnimationsOf, true);
  addEventListener("load", collectAnimations, true);
}

Object.assign(globalThis, {
  koder: {
    beginSettling, settle, makeWay, forgetVisit, awaitViewport, read, pin, unpin, describe, variablesOf, aim, awaitMovement, restoreOffsets, look, sample,
    offer, ready, beginFilling, selectOption, forbidSubmitting, surveyPage, readStorage, seedStorage, pose, unpose, release,
    document: () => document,
    status: () => ({ dependence: loadDependence(), changed: changes !== changesWhenRead }),
    awaitFrame: nextFrame,
    /** @param {number} node */
    element: (node) => (boxes[node].element.isConnected ? boxes[node].element : null),
  },
});

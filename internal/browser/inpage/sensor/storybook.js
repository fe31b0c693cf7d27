// Says how far Storybook has come with a story, and what its settings are, which only the page's own world can see.
// It does nothing until it is asked.
(() => {
  const { apply } = Reflect;
  const { stringify } = JSON;
  const Reply = CustomEvent;
  const { addEventListener: listen, dispatchEvent: dispatch } = EventTarget.prototype;
  const page = /** @type {any} */ (window);

  /** @param {string} event */
  const last = (event) => page.__STORYBOOK_ADDONS_CHANNEL__?.last?.(event)?.[0];

  function progress() {
    const render = page.__STORYBOOK_PREVIEW__?.currentRender;
    const phase = render?.phase ?? last("storyRenderPhaseChanged")?.newPhase;
    const thrown = last("playFunctionThrewException");
    return {
      phase, prepared: Boolean(render?.story), plays: Boolean(render?.story?.playFunction),
      // A change of args renders again and takes the phase to its end, while the play function goes on.
      playing: phase === "playing" || render?.disableKeyListeners === true,
      playError: thrown && String(thrown.message || thrown.name || "an error"),
    };
  }

  /** @type {(viewport: any, rotated?: boolean) => object | undefined} */
  function choiceInGlobals(viewport, rotated) {
    if (viewport === undefined || viewport === null) return undefined;
    return { name: String((typeof viewport === "string" ? viewport : viewport.value) ?? ""), rotated: Boolean(viewport.isRotated ?? rotated) };
  }

  /** @param {any} viewport */
  const choiceInParameters = (viewport) => (viewport?.defaultViewport
    ? { name: String(viewport.defaultViewport), rotated: viewport.defaultOrientation === "landscape" } : undefined);

  /** Its fields are explained at stories.Settings. */
  function settings() {
    const preview = page.__STORYBOOK_PREVIEW__;
    const story = preview?.currentRender?.story;
    if (!story) return { unreadable: progress().phase === undefined };
    const merged = story.parameters?.viewport ?? {};
    if (merged.disable || merged.disabled) return {};
    const project = (preview.storyStoreValue ?? preview.storyStore)?.projectAnnotations ?? {};
    const initial = { ...project.globals, ...project.initialGlobals };
    const inherited = choiceInParameters(project.parameters?.viewport);
    // A story's parameters come merged with the project's.
    const isOwn = story.moduleExport?.parameters?.viewport?.defaultViewport || stringify(choiceInParameters(merged)) !== stringify(inherited);
    const viewports = Object.entries({ ...merged.viewports, ...merged.options }).map(([name, each]) => [
      name, { width: String(each?.styles?.width), height: String(each?.styles?.height), type: String(each?.type) },
    ]);
    return {
      story: choiceInGlobals(story.storyGlobals?.viewport, story.storyGlobals?.viewportRotated) ?? (isOwn ? choiceInParameters(merged) : undefined),
      project: inherited ?? choiceInGlobals(initial.viewport, initial.viewportRotated),
      viewports: Object.fromEntries(viewports),
    };
  }

  apply(listen, window, ["koder-story-question", (/** @type {CustomEvent} */ { detail }) => {
    apply(dispatch, window, [new Reply("koder-story-answer", { detail: stringify(detail === "settings" ? settings() : progress()) })]);
  }, true]);
})();

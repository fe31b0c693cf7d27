// Says what React, Vue or Svelte knows of the components that made an element, which only the page's own world can
// see. It does nothing until it is asked.
(() => {
  const { apply } = Reflect;
  const { stringify } = JSON;
  const [Reply, sourceOf] = [CustomEvent, Function.prototype.toString];
  const { addEventListener: listen, dispatchEvent: dispatch } = EventTarget.prototype;
  const MAX_USES = 60;
  const MAX_CODE = 100_000;

  /** @param {unknown} component */
  const codeOf = (component) => (typeof component === "function" ? String(apply(sourceOf, component, [])).slice(0, MAX_CODE).toWellFormed() : undefined);

  /** @param {object | null} props */
  const stringsOf = (props) => Object.fromEntries(Object.entries(Object.getOwnPropertyDescriptors(props ?? {}))
    .filter(([, { enumerable }]) => enumerable).map(([name, { value }]) => [name, typeof value === "string" ? value.slice(0, 4000).toWellFormed() : null]));

  /**
   * WebKit, whose errors have a sourceURL, drops the frame of a function that returns a tag at once.
   * @param {Error | undefined} error
   */
  const stackOf = (error) => (error && !("sourceURL" in error) ? error.stack : undefined);

  /** @param {any} type */
  function reactFunction(type) {
    const inner = type?.type ?? type;
    return inner?.prototype?.render ?? (typeof inner === "function" ? inner : inner?.render);
  }

  /**
   * The React elements in a value, with those that they hold.
   * @type {(value: unknown) => any[]}
   */
  function reactElementsIn(value) {
    const found = /** @type {Set<any>} */ (new Set([value]));
    for (const each of found) {
      const inner = Array.isArray(each) ? each : Object.values(each.props ?? {});
      for (const item of inner) if (Array.isArray(item) || item?.$$typeof && item.props) found.add(item);
    }
    return [...found].filter((each) => !Array.isArray(each));
  }

  /**
   * Whether props may be those of an element, after a library has cloned it and added its own.
   * @type {(props: any, element: any) => boolean}
   */
  const isCloneOf = (props, { props: own }) => props.children === own.children
    && Object.entries(own).every(([name, value]) => name in props && (typeof value !== "string" || String(props[name]).includes(value)));

  /**
   * A build keeps no owner. It is the component above the last one that was handed the element by its caller.
   * @type {(fiber: any, given: Map<object, any[]>) => {props: object, owner: any}}
   */
  function reactOwner(fiber, given) {
    let [props, owner] = [fiber.memoizedProps, undefined];
    // The inner fiber of a memo stands for the same tag as the outer one.
    const outer = fiber.return?.type?.type ? fiber.return : fiber;
    for (let above = outer.return; above; above = above.return) {
      if (!reactFunction(above.type)) continue;
      if (!given.has(above)) given.set(above, reactElementsIn([above, above.alternate].flatMap((each) => Object.values(each?.memoizedProps ?? {}))));
      const alike = given.get(above)?.filter(({ type }) => type === outer.elementType) ?? [];
      /** @type {any} */
      const handed = alike.find((each) => each.props === props || each.props === fiber.alternate?.memoizedProps)
        ?? (owner ? undefined : alike.find((each) => isCloneOf(props, each)));
      [props, owner] = handed ? [handed.props, undefined] : [props, owner ?? above];
    }
    return { props, owner: (props === fiber.memoizedProps && fiber._debugOwner) || owner };
  }

  /** @param {any} element */
  function reactUses(element) {
    const [uses, given] = [/** @type {object[]} */ ([]), new Map()];
    let fiber = element[Object.keys(element).find((key) => key.startsWith("__reactFiber$")) ?? ""];
    while (fiber?.memoizedProps && uses.length < MAX_USES) {
      const [{ owner, props }, source] = [reactOwner(fiber, given), fiber._debugSource];
      uses.push({
        props: stringsOf(props), code: codeOf(reactFunction(owner?.type)), stack: stackOf(fiber._debugStack),
        file: source?.fileName, line: source?.lineNumber, column: source?.columnNumber,
      });
      fiber = owner;
    }
    return { uses };
  }

  /** A build links no element to its virtual node, so each app's tree is read. */
  function vueNodes() {
    const roots = /** @type {any[]} */ ([...document.querySelectorAll("[data-v-app], body > *")]);
    const [pending, byElement] = [roots.flatMap((root) => root._vnode ?? []).map((node) => [node, undefined]), new Map()];
    for (const [node, rendered] of pending) {
      if (node?.el && typeof node.type === "string") byElement.set(node.el, [node, rendered]);
      const inner = node?.component?.subTree ?? node?.suspense?.activeBranch;
      for (const child of inner ? [inner] : Array.isArray(node?.children) ? node.children : []) pending.push([child, node.component ?? rendered]);
    }
    return byElement;
  }

  /** @param {Element} element */
  function vueUses(element) {
    const [uses, byElement] = [/** @type {object[]} */ ([]), vueNodes()];
    // Vue does not keep track of the parts of a template that never change.
    let known = /** @type {Element | null} */ (element);
    while (known && !byElement.has(known)) known = known.parentElement;
    let [node, rendered] = byElement.get(known) ?? [];
    while (node && uses.length < MAX_USES) {
      // A slot's content belongs to the component that wrote it, which is not the one that shows it.
      const owner = node.ctx ?? rendered;
      const type = owner?.type;
      uses.push({ props: stringsOf(node.props), file: type?.__file, code: codeOf(typeof type === "function" ? type : type?.render ?? owner?.render) });
      [node, rendered] = [owner?.vnode, owner?.parent];
    }
    return { uses, ofAncestor: known !== element };
  }

  /** @param {any} element */
  function svelteUses({ __svelte_meta: meta }) {
    if (!meta?.loc) return { uses: [] };
    // Svelte 4, which also gives an offset, counts lines from 0.
    const uses = [{ file: meta.loc.file, line: meta.loc.line + Number("char" in meta.loc), column: meta.loc.column + 1 }];
    for (let above = meta.parent; above && uses.length < MAX_USES; above = above.parent) {
      if (above.type === "component") uses.push({ file: above.file, line: above.line, column: above.column + 1 });
    }
    return { uses };
  }

  /** @param {any} element */
  function componentsOf(element) {
    for (const [framework, usesOf] of Object.entries({ react: reactUses, svelte: svelteUses, vue: vueUses })) {
      const found = usesOf(element);
      if (found.uses.length) return { framework, ...found };
    }
    return "__svelte" in window ? { framework: "svelte" } : {};
  }

  apply(listen, window, ["koder-components-question", (/** @type {Event} */ question) => {
    let detail = "{}";
    try {
      detail = stringify(componentsOf(question.composedPath()[0]));
    } catch {
      // These are internals, which may change. An error here would be taken for one of the page's.
    }
    apply(dispatch, window, [new Reply("koder-components-answer", { detail })]);
  }, true]);
})();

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

  /** @param {any} type */
  function reactFunction(type) {
    const inner = type?.type ?? type;
    return inner?.prototype?.render ?? (typeof inner === "function" ? inner : inner?.render);
  }

  /**
   * Whether a value holds the React element that has these props.
   * @type {(value: any, props: object, seen: Set<object>) => boolean}
   */
  function holds(value, props, seen) {
    if (value === props) return true;
    if (typeof value !== "object" || !value || seen.has(value)) return false;
    seen.add(value);
    if (Array.isArray(value)) return value.some((each) => holds(each, props, seen));
    return Boolean(value.$$typeof && value.props) && (value.props === props || Object.values(value.props).some((each) => holds(each, props, seen)));
  }

  /**
   * A build keeps no owner. It is the nearest component that was not handed the element by its own caller.
   * @param {any} fiber
   */
  function reactOwner(fiber) {
    if (fiber._debugOwner !== undefined) return fiber._debugOwner;
    for (let above = fiber.return; above; above = above.return) {
      // The inner fiber of a memo has the props of the outer one.
      if (!reactFunction(above.type) || above.memoizedProps === fiber.memoizedProps && above.type.type) continue;
      const given = [above, above.alternate].flatMap((each) => Object.values(each?.memoizedProps ?? {}));
      if (![fiber, fiber.alternate].some((each) => each && holds(given, each.memoizedProps, new Set()))) return above;
    }
    return null;
  }

  /** @param {any} element */
  function reactUses(element) {
    const uses = [];
    let fiber = element[Object.keys(element).find((key) => key.startsWith("__reactFiber$")) ?? ""];
    while (fiber?.memoizedProps && uses.length < MAX_USES) {
      const [owner, source] = [reactOwner(fiber), fiber._debugSource];
      uses.push({
        props: stringsOf(fiber.memoizedProps), code: codeOf(reactFunction(owner?.type)), stack: fiber._debugStack?.stack,
        file: source?.fileName, line: source?.lineNumber, column: source?.columnNumber,
      });
      fiber = owner;
    }
    return uses;
  }

  /**
   * A build links no element to its virtual node, so each app's tree is searched.
   * @param {Element} element
   */
  function vueNode(element) {
    const roots = /** @type {any[]} */ ([...document.querySelectorAll("[data-v-app], body > *")]);
    const pending = roots.flatMap((root) => root._vnode ?? []).map((node) => [node, undefined]);
    for (const [node, rendered] of pending) {
      if (node?.el === element && typeof node.type === "string") return [node, rendered];
      const inner = node?.component?.subTree ?? node?.suspense?.activeBranch;
      for (const child of inner ? [inner] : Array.isArray(node?.children) ? node.children : []) pending.push([child, node.component ?? rendered]);
    }
    return [];
  }

  /** @param {Element} element */
  function vueUses(element) {
    const uses = [];
    let [node, rendered] = vueNode(element);
    while (node && uses.length < MAX_USES) {
      // A slot's content belongs to the component that wrote it, which is not the one that shows it.
      const owner = node.ctx ?? rendered;
      const type = owner?.type;
      uses.push({ props: stringsOf(node.props), file: type?.__file, code: codeOf(typeof type === "function" ? type : type?.render ?? owner?.render) });
      [node, rendered] = [owner?.vnode, owner?.parent];
    }
    return uses;
  }

  /** @param {any} element */
  function svelteUses({ __svelte_meta: meta }) {
    if (!meta?.loc) return [];
    // Svelte 4, which also gives an offset, counts lines from 0.
    const uses = [{ file: meta.loc.file, line: meta.loc.line + Number("char" in meta.loc), column: meta.loc.column + 1 }];
    for (let above = meta.parent; above && uses.length < MAX_USES; above = above.parent) {
      if (above.type === "component") uses.push({ file: above.file, line: above.line, column: above.column + 1 });
    }
    return uses;
  }

  /** @param {any} element */
  function componentsOf(element) {
    for (const [framework, usesOf] of Object.entries({ react: reactUses, svelte: svelteUses, vue: vueUses })) {
      const uses = usesOf(element);
      if (uses.length) return { framework, uses };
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

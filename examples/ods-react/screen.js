// Finds things in the rendered app. React's tree says which component, row or field an element belongs to.

/** @typedef {any} Fiber A node of React's tree. */

/** @template T @param {T | null | undefined | false} found @param {string} what @returns {T} */
export function need(found, what) {
  if (!found) throw new Error(`the page shows no ${what}`);
  return found;
}

/** @type {(within: ParentNode | undefined, selector: string) => any[]} */
export const select = (within, selector) => Array.from(within?.querySelectorAll(selector) ?? []);

/** @type {(element?: Element) => string} */
export const textOf = (element) => element?.textContent ?? "";

/** @type {(elements: any[], text: string) => any[]} */
export const withText = (elements, text) => elements.filter((element) => textOf(element).trim() === text);

/**
 * The outermost descendants that are wanted.
 * @param {Fiber} parent
 * @param {(fiber: Fiber) => unknown} isWanted
 * @returns {Generator<Fiber>}
 */
export function* descendants(parent, isWanted) {
  for (let child = parent?.child; child; child = child.sibling) {
    if (isWanted(child)) yield child;
    else yield* descendants(child, isWanted);
  }
}

/** @type {(parent: Fiber, name: RegExp) => Fiber[]} */
export const components = (parent, name) => [...descendants(parent, (fiber) => name.test(fiber.type?.name ?? ""))];

/** @type {(fiber: Fiber) => any} */
export const elementOf = (fiber) => descendants(fiber, (each) => each.stateNode instanceof Element).next().value?.stateNode;

/** @type {(fiber: Fiber) => any} */
export const propsOf = (fiber) => fiber?.memoizedProps;

/** @type {(parent: Fiber, name: RegExp) => Fiber[]} Those that stand for a row or a column, which is their key. */
export const keyed = (parent, name) => components(parent, name).filter((fiber) => fiber.key);

/** @type {(container: any) => Fiber} */
export const rootOf = (container) => Object.entries(container).find(([key]) => key.startsWith("__reactContainer"))?.[1].stateNode.current;

/**
 * The first select under a fiber. Its list is not in the document while it is closed, so the options come from its props.
 * @param {Fiber} parent
 */
export function selectOf(parent) {
  const props = propsOf(descendants(parent, (fiber) => propsOf(fiber)?.onValueChange).next().value);
  /** @type {any[]} */
  const items = [props?.children[1].props.children ?? []].flat(2);
  const options = items.map((item) => ({ value: item.props.value, label: item.props.children }));
  return { value: props?.value, options, choose: props?.readOnly || props?.disabled ? null : props?.onValueChange };
}

// The sensors have this in their scope, which the page does not see.

/** @type {(owner: any, names: string, handler: ProxyHandler<any>, accessor?: "get" | "set") => void} */
const proxyEach = (() => {
  const { getOwnPropertyDescriptor, defineProperty } = Reflect;
  return (owner, names, handler, accessor = "get") => {
    for (const name of names.split(" ")) {
      const property = /** @type {any} */ (owner && getOwnPropertyDescriptor(owner, name));
      const part = property?.[accessor] ? accessor : "value";
      if (typeof property?.[part] === "function") defineProperty(owner, name, { ...property, [part]: new Proxy(property[part], handler) });
    }
  };
})();

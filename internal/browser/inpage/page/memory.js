// Keeps what is costly to work out while one question is answered.

/** @type {<Key, Value>(map: Map<Key, Value>, key: Key, compute: (key: Key) => Value) => Value} */
function valueIn(map, key, compute) {
  if (!map.has(key)) map.set(key, compute(key));
  return /** @type {any} */ (map.get(key));
}

/**
 * Keeps a function's answers until the running script returns or waits, since the page cannot change before that.
 * @type {<Key, Value>(compute: (key: Key) => Value) => (key: Key) => Value}
 */
function remembered(compute) {
  const known = new Map();
  return (key) => {
    if (!known.size) Promise.resolve().then(() => known.clear());
    return valueIn(known, key, compute);
  };
}

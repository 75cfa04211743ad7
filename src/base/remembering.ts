/** A function that computes each key's value once. With a `WeakMap` as `known`, a value goes when its key does. */
export function remembering<Key, Value>(
  compute: (key: Key) => Value,
  known: Pick<Map<Key, Value>, "has" | "get"> & { set(key: Key, value: Value): unknown } = new Map(),
): (key: Key) => Value {
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key)!;
  };
}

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

/** Keeps only the `limit` keys that were added last. */
export class RecentMap<Key, Value> extends Map<Key, Value> {
  constructor(readonly limit: number) {
    super();
  }

  override set(key: Key, value: Value): this {
    if (super.set(key, value).size > this.limit) this.delete(this.keys().next().value!);
    return this;
  }
}

/** The value that `cache` has for the key, or else a new one. It keeps only the `limit` values that were made last. */
export function recall<Key, Value>(cache: Map<Key, Value>, key: Key, limit: number, make: () => Value): Value {
  if (!cache.has(key)) cache.set(key, make());
  if (cache.size > limit) cache.delete(cache.keys().next().value!);
  return cache.get(key)!;
}

// The rows of a list are read once for all their controls. What was read holds only while the page cannot change.

const caches: Map<unknown, unknown>[] = [];
let isReading = false;

/** Runs `read`, which must not change the page, and keeps the answers of memoised functions until it ends. */
export function readingOnce<T>(read: () => T): T {
  if (isReading) return read();
  isReading = true;
  try {
    return read();
  } finally {
    isReading = false;
    for (const cache of caches) cache.clear();
  }
}

/** For functions at the top level of a module. */
export function memoised<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cache = new Map<Key, Value>();
  caches.push(cache);
  const get = (key: Key): Value => {
    if (!isReading) return readingOnce(() => get(key));
    if (!cache.has(key)) cache.set(key, compute(key));
    return cache.get(key) as Value;
  };
  return get;
}

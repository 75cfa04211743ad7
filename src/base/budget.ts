/**
 * What `make` gives for the largest size from `least` to `most` that fits, or for `least` if none does. Every reply is
 * fitted to its room by this, so `make` must give no more for a smaller size.
 */
export function largestFitting<T>(
  [least, most]: [number, number],
  make: (size: number) => T,
  fits: (value: T) => boolean,
): { value: T; size: number } {
  const whole = make(most);
  if (most <= least || fits(whole)) return { value: whole, size: most };
  let size = least;
  for (let high = most - 1; size < high;) {
    const middle = Math.ceil((size + high) / 2);
    if (fits(make(middle))) size = middle;
    else high = middle - 1;
  }
  return { value: make(size), size };
}

/** For an index that must be in range. */
export function at<Element>(list: ArrayLike<Element>, index: number): Element {
  if (!(index in list)) throw new RangeError(`a list of ${list.length} has no element ${index}`);
  return list[index] as Element;
}

/** How many of a list's elements have a time up to this one. They must be in order. */
export function countUntil<Element>(list: Element[], time: number, timeOf: (element: Element) => number): number {
  let low = 0;
  for (let high = list.length; low < high;) {
    const middle = (low + high) >> 1;
    if (timeOf(at(list, middle)) <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function latest<Element>(
  list: Element[],
  time: number,
  timeOf: (element: Element) => number,
): Element | undefined {
  return list[countUntil(list, time, timeOf) - 1];
}

/** The least and the greatest. With no numbers, both are 0. */
export function extent(numbers: number[]): [number, number] {
  const first = numbers[0] ?? 0;
  return numbers.reduce(([low, high], number) => [Math.min(low, number), Math.max(high, number)], [first, first]);
}

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

export function clamp(number: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, number));
}

/** Gives each item to the next worker that is free. The results keep the items' order, and end where `stop` did. */
export async function shareOut<Worker, Item, Result>(
  workers: readonly Worker[],
  items: Iterable<Item>,
  work: (item: Item, worker: Worker) => Promise<Result>,
  stop?: AbortSignal,
): Promise<Result[]> {
  const queue = items[Symbol.iterator]();
  const results: Result[] = [];
  let taken = 0;
  const takeTurns = async (worker: Worker): Promise<void> => {
    for (let next = queue.next(); !next.done && !stop?.aborted; next = queue.next()) {
      const at = taken++;
      results[at] = await work(next.value, worker);
    }
  };
  await Promise.all(workers.map(takeTurns));
  return results;
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

export const leastBy = <T>(items: readonly T[], keyOf: (item: T) => number): T =>
  items.reduce((least, item) => (keyOf(item) < keyOf(least) ? item : least));

export const present = <T>(items: readonly (T | undefined)[]): T[] => items.filter((item) => item !== undefined);

/** For an object that is spread over another, whose values must not be lost to `undefined`. */
export const withoutUndefined = <T extends object>(value: T): Partial<T> =>
  Object.fromEntries(Object.entries(value).filter(([, each]) => each !== undefined)) as Partial<T>;

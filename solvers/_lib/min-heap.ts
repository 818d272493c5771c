/** A binary heap. Invariant: no item comes before its parent, which is at `(index - 1) >> 1`. */
export class MinHeap<T> {
  private readonly items: T[];

  constructor(
    items: readonly T[],
    private readonly compare: (a: T, b: T) => number,
  ) {
    this.items = [...items];
    for (let index = (items.length >> 1) - 1; index >= 0; index--) this.sink(index, this.items[index]);
  }

  least(): T {
    if (this.items.length === 0) throw new RangeError('the heap is empty');
    return this.items[0];
  }

  replaceLeast(item: T): void {
    this.least();
    this.sink(0, item);
  }

  private sink(start: number, item: T): void {
    const { items, compare } = this;
    let hole = start;
    for (let child = 2 * hole + 1; child < items.length; child = 2 * hole + 1) {
      if (child + 1 < items.length && compare(items[child + 1], items[child]) < 0) child++;
      if (compare(item, items[child]) <= 0) break;
      items[hole] = items[child];
      hole = child;
    }
    items[hole] = item;
  }
}

/** Finds the nearest value that a set lacks. Jumps over taken runs are remembered, so filling a range is linear. */
export class FreeValues {
  private readonly jumps = { 1: new Map<number, number>(), [-1]: new Map<number, number>() };

  constructor(readonly taken: ReadonlySet<number>) {}

  from(start: number, step: 1 | -1): number {
    const jumps = this.jumps[step];
    let free = start;
    while (this.taken.has(free)) free = jumps.get(free) ?? free + step;
    for (let at = start; at !== free; ) {
      const next = jumps.get(at) ?? at + step;
      jumps.set(at, free);
      at = next;
    }
    return free;
  }
}

export type Undo = () => void;

/** Lets a part of an input be taken back, with all that totals and sets have learnt from it. */
export class Journal {
  private readonly undos: Undo[] = [];
  private depth = 0;

  get isOpen(): boolean {
    return this.depth > 0;
  }

  record(undo: Undo): void {
    if (this.depth > 0) this.undos.push(undo);
  }

  /** Gives `run` a function that takes back what has been recorded since it began. */
  trial<T>(run: (undo: Undo) => T): T {
    const { undos } = this;
    const start = undos.length;
    this.depth++;
    try {
      return run(() => {
        while (undos.length > start) undos.pop()?.();
      });
    } finally {
      if (--this.depth === 0) undos.length = 0;
    }
  }
}

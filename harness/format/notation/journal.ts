import type { Stream } from '../random.js';
import type { Source, Wish } from '../source.js';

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
    const start = this.undos.length;
    this.depth++;
    try {
      return run(() => this.undoFrom(start));
    } finally {
      if (--this.depth === 0) this.undos.length = 0;
    }
  }

  /** As `io.mended`, where what the sketch recorded is taken back once `mend` has seen it. */
  mended<T>(io: Source, ask: (isSketch: boolean) => T, mend: (sketch: T, wish: Wish, random: Stream) => void): T {
    const { depth } = this;
    const start = this.undos.length;
    try {
      return io.mended(
        (isSketch) => {
          this.depth = depth + Number(isSketch);
          return ask(isSketch);
        },
        (sketch, wish, random) => {
          mend(sketch, wish, random);
          this.undoFrom(start);
        },
      );
    } finally {
      this.depth = depth;
      if (depth === 0) this.undos.length = 0;
    }
  }

  private undoFrom(start: number): void {
    while (this.undos.length > start) this.undos.pop()?.();
  }
}

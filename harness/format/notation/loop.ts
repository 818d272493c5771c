import type { Count } from '../io.js';
import type { Stream } from '../random.js';
import type { Source, Wish } from '../source.js';
import { lengthOf } from '../source.js';
import type { Scope } from './scope.js';
import { Sheet } from './sheet.js';
import type { Expression } from './syntax.js';
import { Variable } from './variable.js';

/** The order in which mends are made. A later one keeps to what an earlier one has set down. */
const STAGES = ['mirror', 'region', 'cell', 'count', 'shape', 'total'] as const;

/** Makes the sketch of a list keep a rule. It gets one sheet for each of its variables. */
export interface Mend {
  readonly stage: (typeof STAGES)[number];
  readonly variables: readonly Variable[];
  run(...sheets: Sheet[]): void;
}

/** A list, a grid, the letters of a word or a repeat, as it goes round. */
export class Loop {
  /** `i` in the notation. It counts from 1, and in a grid it is the column. */
  readonly index: Variable;
  /** How many items there are, and how many have been begun. */
  length = 0;
  place = 0;
  /** Only a grid has rows. */
  columns: number | undefined;
  /** The number of items, where the input states it. */
  statedLength: Expression | undefined;
  /** The rows and the columns of a grid, where the input states both. */
  sides: readonly [Expression, Expression] | undefined;
  /** Whether its rules may lead an item into a dead end, so that the item is then drawn again. */
  retries = false;
  isSketch = false;
  /** What starts anew each time that the loop does. */
  readonly resets: (() => void)[] = [];
  /** Each says what is wrong with the finished list, if anything is. */
  readonly checks: (() => string | undefined)[] = [];
  private readonly mends: Mend[] = [];

  /** `scope` is the one in which it stands, and `most` the most items that it can have. */
  constructor(
    readonly scope: Scope,
    readonly most: number,
    readonly kind: 'list' | 'grid' | 'repeat' | 'tree' | 'graph' = 'list',
    mostIndex: number = most,
  ) {
    this.index = new Variable('i', [1, mostIndex], -1, scope);
  }

  get left(): number {
    return Math.max(0, this.length - this.place);
  }

  get isMended(): boolean {
    return this.mends.length > 0;
  }

  mend(mend: Mend): void {
    for (const variable of mend.variables) variable.keepItems();
    this.mends.push(mend);
    this.mends.sort((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage));
  }

  /** Begins the next item. */
  step(): void {
    this.index.value = this.columns ? (this.place % this.columns) + 1 : this.place + 1;
    this.place++;
  }

  /** Asks for all `length` items through `ask`, mended and checked. */
  around<T>(io: Source, length: number, ask: () => T): T {
    const pass = (isSketch: boolean): T => {
      this.length = length;
      this.place = 0;
      this.isSketch = isSketch;
      for (const reset of this.resets) reset();
      return ask();
    };
    const result = this.isMended
      ? this.scope.journal.mended(io, pass, (_, wish, random) => this.makeMends(wish, random))
      : pass(false);
    for (const check of this.checks) {
      const fault = check();
      if (fault) io.require(false, fault);
    }
    return result;
  }

  private makeMends(wish: Wish, random: Stream): void {
    const sheets = new Map<Variable, Sheet>();
    for (const variable of this.mends.flatMap(({ variables }) => variables))
      if (!sheets.has(variable)) sheets.set(variable, new Sheet(variable, random));
    for (const { variables, run } of this.mends) run(...variables.map((variable) => sheets.get(variable) as Sheet));
    for (const [variable, sheet] of sheets) {
      if (variable.order) sheet.sort(variable.order);
      for (const value of sheet.cells) variable.spell(value, wish);
    }
  }

  run<T>(io: Source, count: Count | number, item: (io: Source) => T): T[] {
    const next = (): T => {
      this.step();
      return this.retries ? this.retried(io, item) : item(io);
    };
    return this.around(io, lengthOf(count), () => io.repeat(count, next));
  }

  private retried<T>(io: Source, item: (io: Source) => T): T {
    let made: T | undefined;
    this.scope.journal.trial((undo) =>
      io.retried(() => {
        made = item(io);
      }, undo),
    );
    return made as T;
  }
}

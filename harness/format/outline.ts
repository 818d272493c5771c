// What each field is to its format. Nothing declares that, so it is read off some small cases.
import type { FieldRole } from './field-style.js';
import type { Count, Format, IntRule } from './io.js';
import { between, pick, type Stream, streamOf } from './random.js';
import { TiedCount } from './source.js';
import { clamp, type Kind } from './tape.js';
import { DeadEnd, Writer } from './writer.js';

export interface Outline {
  readonly roles: ReadonlyMap<string, FieldRole>;
  /** The counts whose upper bound falls as they are used, as under a bound on their sum. */
  readonly summed: ReadonlySet<string>;
  /** Whether some field has narrower bounds in the statement. */
  readonly hasStatedBounds: boolean;
}

const STUDIED_CASES = 24;
const MOST_VALUES = 3000;

/** One list being written, or the input as a whole. */
interface Level {
  readonly count?: string;
  readonly numbers: Set<string>;
  hasCount: boolean;
}

class Survey extends Writer {
  private readonly levels: Level[] = [{ numbers: new Set(), hasCount: true }];
  private readonly countFields: string[] = [];
  private readonly highest = new Map<string, number>();
  private values = 0;

  constructor(
    protected override readonly random: Stream,
    private readonly outline: { roles: Map<string, FieldRole>; summed: Set<string>; hasStatedBounds: boolean },
  ) {
    super();
  }

  protected wish(name: string, kind: Kind, min: number, max: number): number {
    const { roles, summed } = this.outline;
    this.admitList(1);
    this.values++;
    if (kind === 'count') {
      if (max < (this.highest.get(name) ?? max)) summed.add(name);
      this.highest.set(name, max);
      if (!roles.has(name)) roles.set(name, 'count');
      for (const level of this.levels) level.hasCount = true;
    } else if (this.levels.length === 1) roles.set(name, 'parameter');
    else this.levels.at(-1)?.numbers.add(name);
    const origin = clamp(0, min, max);
    return between(this.random, origin, Math.min(max, origin + 4));
  }

  protected choose(_: string, options: readonly number[]): number {
    this.admitList(1);
    this.values++;
    return pick(this.random, options);
  }

  protected admitList(length: number): void {
    if (this.values + length > MOST_VALUES) throw new DeadEnd('it is too large to study');
  }

  override int(name: string, min: number, max: number, rule?: IntRule): number {
    if (rule?.stated) this.outline.hasStatedBounds = true;
    return super.int(name, min, max, rule);
  }

  override count(name: string, min: number, max: number, rule?: IntRule): Count {
    return new TiedCount(super.count(name, min, max, rule).value, this.countFields.push(name) - 1);
  }

  override repeat<T>(count: Count | number, item: (index: number) => T): T[] {
    const level: Level = {
      count: count instanceof TiedCount ? this.countFields[count.entry] : undefined,
      numbers: new Set(),
      hasCount: false,
    };
    this.levels.push(level);
    const items = super.repeat(count, item);
    this.levels.pop();
    if (level.hasCount && level.count) this.outline.roles.set(level.count, 'tests');
    if (level.hasCount) for (const name of level.numbers) this.outline.roles.set(name, 'parameter');
    return items;
  }
}

const outlines = new WeakMap<Format<unknown>, Outline>();

export function outlineOf(format: Format<unknown>): Outline {
  const known = outlines.get(format);
  if (known) return known;
  const outline = { roles: new Map<string, FieldRole>(), summed: new Set<string>(), hasStatedBounds: false };
  const random = streamOf('outline');
  for (let studied = 0; studied < STUDIED_CASES; studied++) new Survey(random, outline).write(format);
  outlines.set(format, outline);
  return outline;
}

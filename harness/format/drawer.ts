import { UserError } from '../base/errors.js';
import type { Case } from '../model/case.js';
import { type FieldRanges, widen } from './coverage.js';
import type { Format } from './io.js';
import type { Stream } from './random.js';
import type { Lane } from './schedule.js';
import { drawStyle, FieldStyle, type Style, tameStyle, VALUE_BUDGET } from './style.js';
import type { Kind } from './tape.js';
import { DeadEnd, Writer } from './writer.js';

const ATTEMPTS = 400;
/** Counts aim at the style's budget, but nested lists overshoot it. Past this multiple the case is drawn again. */
const OVERSHOOT = 4;

/** The generator: it wishes for values in one style. */
class Drawer extends Writer {
  private readonly fields = new Map<string, FieldStyle>();
  /** The first values of the case, which are mostly its dimensions. Later values may echo them. */
  private readonly opening: number[] = [];
  private drawn = 0;
  /** The newest field. A long list of one field then needs no look-up. */
  private latest: { name: string; field: FieldStyle } | undefined;

  constructor(
    private readonly random: Stream,
    private readonly style: Style,
    private readonly mostValues: number,
    private readonly ranges?: FieldRanges,
  ) {
    super();
  }

  private field(name: string): FieldStyle {
    if (++this.drawn > this.mostValues) throw new DeadEnd(`a case holds over ${this.mostValues} values`);
    if (this.latest?.name === name) return this.latest.field;
    let field = this.fields.get(name);
    if (!field) {
      field = new FieldStyle(this.random, this.style);
      this.fields.set(name, field);
      this.latest = { name, field };
    }
    return field;
  }

  protected wish(name: string, kind: Kind, min: number, max: number): number {
    const earlier = this.opening[(this.drawn + this.style.spread) % this.opening.length] ?? 1;
    const value = this.field(name).number(kind, min, max, earlier, this.style.budget - this.drawn);
    if (this.opening.length < 3) this.opening.push(value);
    return value;
  }

  protected choose(name: string, options: readonly number[]): number {
    return this.field(name).option(options);
  }

  protected admitList(length: number): void {
    if (length > this.mostValues) throw new DeadEnd(`a list holds over ${this.mostValues} values`);
  }

  protected override settled(name: string, value: number, min: number, max: number): void {
    if (this.ranges) widen(this.ranges, name, value, value, min, max);
  }

  protected override prefer(condition: (value: number) => boolean): (value: number) => boolean {
    return condition;
  }

  // Left to itself, a sorted array reaches its upper bound within a few values, and stays there.
  protected override ascending(name: string, min: number, max: number, left: number): number {
    const stride = Math.ceil((2 * (max - min)) / (left + 2));
    return this.int(name, min, this.random() * (left + 1) < 1 ? max : min + stride);
  }
}

/** Draws one legal case, starting with `style` if given, and tries other styles when one leads nowhere. */
export function draw<T>(format: Format<T>, random: Stream, lane: Lane, ranges?: FieldRanges, style?: Style): Case<T> {
  let reason = '';
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const laneNow = attempt >= 8 && lane === 'large' ? 'medium' : lane;
    const drawnStyle = (attempt === 0 && style) || drawStyle(random, laneNow);
    const styleNow = attempt >= 16 && attempt % 2 ? tameStyle(drawnStyle) : drawnStyle;
    // Some formats have no small case at all, such as a fixed 100 by 100 grid.
    const mostValues = OVERSHOOT * (attempt < 8 ? styleNow.budget : VALUE_BUDGET[attempt < 24 ? 'medium' : 'large']);
    const drawn = new Drawer(random, styleNow, mostValues, ranges).write(format);
    if (!(drawn instanceof DeadEnd)) return drawn;
    reason = drawn.reason;
  }
  throw new UserError(`the format cannot be satisfied: ${ATTEMPTS} tries in a row failed, the last because ${reason}`);
}
